pkg_check_modules(libuv REQUIRED IMPORTED_TARGET GLOBAL libuv)
# Debian builds cpp-httplib as a library. Homebrew and conda-forge ship only its header.
pkg_check_modules(compiled_httplib QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
if(compiled_httplib_FOUND)
  add_library(httplib::httplib ALIAS PkgConfig::compiled_httplib)
else()
  # Its CMake package would add TLS, compression and, with an old glibc, a library that it forgets.
  find_path(HTTPLIB_INCLUDE httplib.h REQUIRED)
  add_library(httplib::httplib INTERFACE IMPORTED GLOBAL)
  target_include_directories(httplib::httplib INTERFACE ${HTTPLIB_INCLUDE})
endif()
find_package(nlohmann_json REQUIRED GLOBAL)
figrender_module(watch figrender_pipeline PkgConfig::libuv httplib::httplib
                 nlohmann_json::nlohmann_json)
figrender_embed(figrender_watch preview_html page/index.html)
figrender_embed(figrender_watch preview_css page/preview.css)
figrender_embed(figrender_watch preview_js page/preview.js)
figrender_embed(figrender_watch viewport_js page/viewport.js)
