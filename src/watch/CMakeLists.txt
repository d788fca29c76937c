pkg_check_modules(libuv REQUIRED IMPORTED_TARGET GLOBAL libuv)
# Debian builds cpp-httplib as a library. Homebrew and conda-forge ship only its header.
pkg_check_modules(httplib QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
if(httplib_FOUND)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
else()
  find_package(httplib REQUIRED GLOBAL)
endif()
find_package(nlohmann_json REQUIRED GLOBAL)
figrender_module(watch figrender_pipeline PkgConfig::libuv httplib::httplib
                 nlohmann_json::nlohmann_json)
figrender_embed(figrender_watch preview_html page/index.html)
figrender_embed(figrender_watch preview_css page/preview.css)
figrender_embed(figrender_watch preview_js page/preview.js)
