# What scripts/cross builds for each target: a program that prints hashes of pixels.
cmake_minimum_required(VERSION 3.24)
project(undula_cross C CXX)

set(firmware ${PROJECT_SOURCE_DIR}/../../examples/cortex-m)
if(CMAKE_SYSTEM_NAME STREQUAL Generic)
  # The firmware links no C++ runtime.
  add_compile_options(-fno-exceptions $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
  if(PLAIN)
    # As another build system would compile it, with none of the project's own options.
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ../../src/core/*.cpp)
    add_library(core STATIC ${sources})
    target_include_directories(core PUBLIC ../../src ../../include)
    target_compile_features(core PUBLIC cxx_std_20)
    target_link_libraries(core PUBLIC m)
    add_library(undula::compiled ALIAS core)
  else()
    set(UNDULA_CORE_ONLY ON)
    add_subdirectory(../.. undula EXCLUDE_FROM_ALL)
  endif()
  set(CMAKE_CXX_IMPLICIT_LINK_LIBRARIES "")

  function(add_firmware name)
    if(COMPILE_ONLY)
      add_library(${name} STATIC ${ARGN})
      target_link_libraries(${name} PRIVATE undula::compiled)
      return()
    endif()
    add_executable(${name} ${ARGN} ${firmware}/semihosting.c ${firmware}/startup.c)
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C LINK_DEPENDS ${firmware}/firmware.ld)
    target_link_libraries(${name} PRIVATE undula::compiled)
    target_link_options(${name} PRIVATE -nostartfiles -Wl,--defsym=ram_size=16M
      -Wl,--defsym=ram_origin=${RAM_ORIGIN},--defsym=flash_origin=${FLASH_ORIGIN} -T${firmware}/firmware.ld)
  endfunction()

  # One program interprets any baked file. Each scene's C++ makes another.
  add_firmware(hash hash_baked.c)
  foreach(scene IN LISTS SCENES)
    add_firmware(hash-${scene} hash_baked.c ${BAKED}/${scene}.cpp)
    target_compile_definitions(hash-${scene} PRIVATE GENERATED)
  endforeach()
  return()
endif()

# A cross compiler must not see the rest of /usr/include, so it gets a folder of links.
set(links ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${links})
foreach(header glm hwy nlohmann toml++ stb stb/stb_image.h stb/stb_image_write.h libdeflate.h tinyexr.h
               xxhash.h)
  cmake_path(GET header FILENAME name)
  file(CREATE_LINK /usr/include/${header} ${links}/${name} SYMBOLIC)
endforeach()
foreach(name glm highway json tomlplusplus stb libdeflate tinyexr xxhash cli11)
  set(UNDULA_${name}_INCLUDE_DIR ${links})
endforeach()
set(UNDULA_LIBDEFLATE m)  # Any library will do: see without_libdeflate.cpp.
set(UNDULA_IMPORTERS OFF)
set(UNDULA_TIFF OFF)
add_subdirectory(../.. undula EXCLUDE_FROM_ALL)

# The rest keeps the build short, since there are many targets.
get_target_property(sources undula_library SOURCES)
list(FILTER sources EXCLUDE REGEX "src/(formats/video|tools/sequence|tools/golden|tools/viewer)|_page")
set_target_properties(undula_library PROPERTIES SOURCES "${sources}")
target_compile_options(undula_library PRIVATE ${LOADER_OPTIMIZATION})

add_executable(hash hash_scenes.cpp without_libdeflate.cpp)
undula_set_compile_options(hash)
target_include_directories(hash PRIVATE ../../src ${links})
target_link_libraries(hash PRIVATE undula::undula)
