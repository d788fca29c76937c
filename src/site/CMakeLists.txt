# Not every mirror of conda-forge has md4c, and it is one file.
if(FIGRENDER_THIRD_PARTY)
  add_library(md4c STATIC ${FIGRENDER_THIRD_PARTY}/md4c/md4c.c)
  target_include_directories(md4c SYSTEM PUBLIC ${FIGRENDER_THIRD_PARTY}/md4c)
  target_compile_options(md4c PRIVATE -w)
else()
  pkg_check_modules(md4c REQUIRED IMPORTED_TARGET GLOBAL md4c)
  add_library(md4c ALIAS PkgConfig::md4c)
endif()
figrender_module(site figrender_producers figrender_text PkgConfig::yaml md4c)
# The plug-in for MkDocs and the extension for Sphinx add the same rules that `init` prints.
figrender_embed(figrender_site themes_css ${PROJECT_SOURCE_DIR}/packaging/python/figrender/themes.css)
