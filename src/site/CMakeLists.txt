figrender_module(site figrender_producers PkgConfig::yaml)
