find_package(tomlplusplus REQUIRED GLOBAL)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET GLOBAL harfbuzz>=4)
pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET GLOBAL fontconfig freetype2)
pkg_check_modules(woff2 REQUIRED IMPORTED_TARGET GLOBAL libwoff2dec)
figrender_module(text figrender_base tomlplusplus::tomlplusplus PkgConfig::harfbuzz
                 PkgConfig::fontconfig PkgConfig::woff2)
