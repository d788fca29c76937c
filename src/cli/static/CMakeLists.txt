# The program that users start, as one static file. Unused code is dropped, and ICU's data with it.
set(libraries figrender_cli figrender_kinds figrender_lock figrender_project figrender_base)
add_executable(figrender main.cpp libraries.cpp)
add_dependencies(figrender figrender-full)
target_include_directories(figrender PRIVATE ${PROJECT_SOURCE_DIR}/src)
# By file, because as targets they would bring their shared libraries along.
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>")
target_link_libraries(figrender PRIVATE ${libraries} fmt::fmt-header-only ${STATIC_CRYPTO}
                      ${STATIC_ICU_I18N} ${STATIC_ICU_UC} ${STATIC_ICU_DATA} Threads::Threads)
# Only ICU's plug-in loader calls dlopen, and it is never used. This keeps the linker from warning.
target_link_options(figrender PRIVATE -static -s -Wl,--gc-sections -Wl,--wrap=dlopen
                    -Wl,--defsym=__wrap_dlopen=abort)
set_target_properties(figrender PROPERTIES UNITY_BUILD OFF
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_custom_command(TARGET figrender POST_BUILD
                   COMMAND ${CMAKE_COMMAND} -E copy figrender figrender-check
                   WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS figrender DESTINATION bin)
