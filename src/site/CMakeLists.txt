figrender_module(site figrender_project figrender_syntax PkgConfig::yaml)
