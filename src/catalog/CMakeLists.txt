find_path(GETTEXTPO_INCLUDE gettext-po.h REQUIRED)
find_library(GETTEXTPO gettextpo REQUIRED)
figrender_module(catalog figrender_project figrender_text ${GETTEXTPO})
target_include_directories(figrender_catalog SYSTEM PRIVATE ${GETTEXTPO_INCLUDE})
