pkg_check_modules(libuv REQUIRED IMPORTED_TARGET GLOBAL libuv)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
find_package(nlohmann_json REQUIRED GLOBAL)
figrender_module(watch figrender_pipeline PkgConfig::libuv PkgConfig::httplib
                 nlohmann_json::nlohmann_json)
figrender_embed(figrender_watch preview_html page/index.html)
figrender_embed(figrender_watch preview_css page/preview.css)
figrender_embed(figrender_watch preview_js page/preview.js)
