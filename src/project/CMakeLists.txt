figrender_module(project figrender_base tomlplusplus::tomlplusplus)
