# Built by bench/run, which installs Mesa.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(versus_llvmpipe EXCLUDE_FROM_ALL ${sources})
undula_set_compile_options(versus_llvmpipe)
target_include_directories(versus_llvmpipe PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(versus_llvmpipe PRIVATE undula_library EGL GLESv2)
