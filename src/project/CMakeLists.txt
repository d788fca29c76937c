find_package(tomlplusplus REQUIRED GLOBAL)
figrender_module(project figrender_base tomlplusplus::tomlplusplus)
