find_package(ICU REQUIRED COMPONENTS uc i18n GLOBAL)
find_package(pugixml REQUIRED GLOBAL)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET GLOBAL md4c)
figrender_module(lint figrender_spec figrender_lock ICU::i18n PkgConfig::md4c pugixml::pugixml)
