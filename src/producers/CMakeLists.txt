# Each folder is one kind of source. It builds figrender_<folder>, and defines
# figrender::<folder>::make_producer.
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
figrender_module(producers)
target_sources(figrender_producers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/producer.cpp)
foreach(list IN LISTS lists)
  get_filename_component(kind ${list} DIRECTORY)
  add_subdirectory(${kind})
  target_link_libraries(figrender_producers PUBLIC figrender_${kind})
  string(APPEND declarations "namespace figrender::${kind} {\n"
         "std::unique_ptr<Producer> make_producer(const ProducerOptions&);\n}\n")
  string(APPEND makers "{\"${kind}\", ${kind}::make_producer}, ")
endforeach()
configure_file(producer.cpp.in producer.cpp @ONLY)
