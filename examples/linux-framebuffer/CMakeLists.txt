cmake_minimum_required(VERSION 3.24)
project(undula_play C CXX)

set(UNDULA_CORE_ONLY ON)
add_subdirectory(../.. undula)

add_executable(play play.c)
target_link_libraries(play PRIVATE undula::core)
