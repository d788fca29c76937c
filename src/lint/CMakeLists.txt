pkg_check_modules(md4c REQUIRED IMPORTED_TARGET GLOBAL md4c)
figrender_module(lint figrender_producers figrender_lock figrender_site figrender_text PkgConfig::md4c)
