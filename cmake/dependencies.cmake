# Each dependency is the installed one if there is one, else a pinned release that is downloaded.
# FETCHCONTENT_SOURCE_DIR_UNDULA_<NAME> gives a folder to use in place of a download.
option(UNDULA_FETCH_DEPENDENCIES "Download every dependency, even if it is installed" OFF)
include(FetchContent)

# Each has its repository on GitHub, its release, and the file that holds its licence. A library of
# headers also has the header to look for, and the folder that a download keeps it in.
set(undula_cli11 CLIUtils/CLI11 v2.1.2 LICENSE CLI/CLI.hpp include)
set(undula_doctest doctest/doctest v2.4.9 LICENSE.txt doctest/doctest.h .)
set(undula_glm g-truc/glm 0.9.9.8 copying.txt glm/glm.hpp .)
set(undula_highway google/highway 1.0.3 LICENSE hwy/highway.h .)
set(undula_httplib yhirose/cpp-httplib v0.26.0 LICENSE)
set(undula_json nlohmann/json v3.11.2 LICENSE.MIT nlohmann/json.hpp single_include)
set(undula_libdeflate ebiggers/libdeflate v1.23 COPYING)
set(undula_stb nothings/stb 5736b15f7ea0ffb08dd38af21067c314d6a3aae9 LICENSE stb_image.h .)
set(undula_tiff libsdl-org/libtiff v4.7.0 LICENSE.md)
set(undula_tinyexr syoyo/tinyexr v1.0.1 README.md tinyexr.h .)
set(undula_tinygltf syoyo/tinygltf v2.7.0 LICENSE tiny_gltf.h .)
set(undula_tomlplusplus marzer/tomlplusplus v3.3.0 LICENSE toml++/toml.h include)
set(undula_xxhash Cyan4973/xxHash v0.8.1 LICENSE xxhash.h .)
set(undula_zlib madler/zlib v1.3.1 LICENSE)

# Sets NAME_SOURCE_DIR and NAME_BINARY_DIR.
function(undula_download name)
  list(POP_FRONT undula_${name} repository release licence)
  # Naming a folder that does not exist leaves it to the caller whether to build the download. The
  # prefix keeps it apart from a parent project's download of the same library.
  FetchContent_Declare(undula_${name} GIT_REPOSITORY https://github.com/${repository}.git
                       GIT_TAG ${release} GIT_SUBMODULES "" SOURCE_SUBDIR not-built)
  FetchContent_MakeAvailable(undula_${name})
  set(${name}_SOURCE_DIR ${undula_${name}_SOURCE_DIR} PARENT_SCOPE)
  set(${name}_BINARY_DIR ${undula_${name}_BINARY_DIR} PARENT_SCOPE)
  set_property(GLOBAL APPEND PROPERTY UNDULA_DOWNLOADS ${name})
  set_property(GLOBAL PROPERTY UNDULA_LICENCE_OF_${name} ${undula_${name}_SOURCE_DIR}/${licence})
endfunction()

# Lets a target include libraries of headers, and sets NAME_INCLUDE_DIR for each. Their own CMake
# targets are no use here: Debian's link to shared libraries, and these are to be compiled in.
function(undula_use target)
  foreach(name IN LISTS ARGN)
    list(GET undula_${name} 3 header)
    list(GET undula_${name} 4 subfolder)
    find_path(UNDULA_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
    set(folder ${UNDULA_${name}_INCLUDE_DIR})
    if(NOT folder OR UNDULA_FETCH_DEPENDENCIES)
      undula_download(${name})
      set(folder ${${name}_SOURCE_DIR}/${subfolder})
    endif()
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
    set(${name}_INCLUDE_DIR ${folder} PARENT_SCOPE)
  endforeach()
endfunction()

# Builds a download by its own CMake files, whose options are the caller's variables. Its static
# library `library` is linked to ours, and is installed with it.
macro(undula_build_download name library)
  undula_download(${name})
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(BUILD_SHARED_LIBS OFF)
  if(NOT TARGET ${library})
    add_subdirectory(${${name}_SOURCE_DIR} ${${name}_BINARY_DIR} EXCLUDE_FROM_ALL)
  endif()
  target_link_libraries(undula_library PRIVATE $<BUILD_INTERFACE:${library}>)
  set_property(GLOBAL APPEND PROPERTY UNDULA_BUILT_DOWNLOADS ${library})
endmacro()

function(undula_use_libdeflate)
  find_library(UNDULA_LIBDEFLATE NAMES libdeflate.a deflate deflatestatic)
  find_path(UNDULA_libdeflate_INCLUDE_DIR libdeflate.h)
  if(UNDULA_LIBDEFLATE AND UNDULA_libdeflate_INCLUDE_DIR AND NOT UNDULA_FETCH_DEPENDENCIES)
    target_include_directories(undula_library SYSTEM PRIVATE ${UNDULA_libdeflate_INCLUDE_DIR})
    target_link_libraries(undula_library PRIVATE ${UNDULA_LIBDEFLATE})
    return()
  endif()
  set(LIBDEFLATE_BUILD_SHARED_LIB OFF)
  set(LIBDEFLATE_BUILD_GZIP OFF)
  undula_build_download(libdeflate libdeflate_static)
endfunction()

# With only the codecs that Unity's own reader has.
function(undula_build_tiff)
  set(ZLIB_USE_STATIC_LIBS ON)
  if(NOT UNDULA_FETCH_DEPENDENCIES)
    find_package(ZLIB QUIET)
  endif()
  if(NOT ZLIB_FOUND)
    set(ZLIB_BUILD_EXAMPLES OFF)
    undula_build_download(zlib zlibstatic)
    # So libtiff's own search finds it.
    set(ZLIB_INCLUDE_DIR ${zlib_SOURCE_DIR})
    set(ZLIB_LIBRARY zlibstatic)
    add_library(ZLIB::ZLIB INTERFACE IMPORTED)
    target_link_libraries(ZLIB::ZLIB INTERFACE zlibstatic)
  endif()
  foreach(option tiff-tools tiff-tests tiff-contrib tiff-docs cxx libdeflate pixarlog logluv jpeg
                 old-jpeg jbig lerc lzma zstd webp)
    set(${option} OFF)
  endforeach()
  undula_build_download(tiff tiff)
  if(ZLIB_FOUND)
    target_link_libraries(undula_library PRIVATE ${ZLIB_LIBRARIES})
  endif()
endfunction()
