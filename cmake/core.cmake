# The core: no exceptions, RTTI, files, threads, libm or allocation.
undula_sources(core_sources core)
add_library(undula_core STATIC ${core_sources})
add_library(undula::core ALIAS undula_core)
undula_set_compile_options(undula_core)
target_include_directories(undula_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set(core_options -fno-exceptions -fno-rtti)
target_compile_options(undula_core PRIVATE ${core_options})

# What a scene that was baked to C++ links with. Such a file includes the core's own headers.
add_library(undula_compiled INTERFACE)
add_library(undula::compiled ALIAS undula_compiled)
target_link_libraries(undula_compiled INTERFACE undula_core)
target_include_directories(undula_compiled INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                                                     $<INSTALL_INTERFACE:include/undula/compiled>)
target_compile_options(undula_compiled INTERFACE -fno-math-errno)

# Kernels are written against math/lanes.h, and are compiled again for each instruction set.
foreach(source IN LISTS core_sources)
  file(STRINGS ${source} is_kernel REGEX "^UNDULA_KERNEL_BEGIN")
  if(is_kernel)
    list(APPEND kernel_sources ${source})
  endif()
endforeach()

set(UNDULA_ISAS sse4 avx2 avx512 neon wasm CACHE STRING "The instruction sets to build, of those that fit")

# Clang passes wide vectors in registers only if the whole file is compiled for them. Optimised, this
# one has no inline function left that the linker could give to other files.
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/core/vm/threaded_steps.cpp PROPERTIES
  COMPILE_OPTIONS $<TARGET_PROPERTY:UNDULA_STEP_OPTIONS>)

function(undula_add_kernels isa highway_target)
  if(NOT isa IN_LIST UNDULA_ISAS)
    return()
  endif()
  set(target undula_kernels_${isa})
  add_library(${target} OBJECT ${kernel_sources})
  undula_set_compile_options(${target})
  undula_use(${target} highway)
  target_compile_options(${target} PRIVATE ${core_options})
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND isa MATCHES "^avx")
    # Else GCC builds each integer constant with three instructions, where a load takes one or none.
    target_compile_options(${target} PRIVATE -mtune-ctrl=^inter_unit_moves_to_vec)
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND isa MATCHES "^avx")
    string(REPLACE avx512 avx512f feature ${isa})
    set_property(TARGET ${target} PROPERTY UNDULA_STEP_OPTIONS -O2 -m${feature})
  endif()
  target_compile_definitions(${target} PRIVATE
    UNDULA_ISA=${isa} HWY_BASELINE_TARGETS=${highway_target} HWY_COMPILE_ONLY_STATIC
    HWY_DISABLE_PCLMUL_AES HWY_DISABLE_BMI2_FMA)
  target_sources(undula_core PRIVATE $<TARGET_OBJECTS:${target}>)
  string(TOUPPER ${isa} upper_isa)
  target_compile_definitions(undula_core PRIVATE UNDULA_HAS_${upper_isa})
endfunction()

if(EMSCRIPTEN)
  undula_add_kernels(wasm HWY_WASM)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  undula_add_kernels(sse4 HWY_SSE4)
  undula_add_kernels(avx2 HWY_AVX2)
  undula_add_kernels(avx512 HWY_AVX3)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  undula_add_kernels(neon HWY_NEON)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Generic)
  # See core/math/float_rules.h.
  if(CMAKE_CXX_FLAGS MATCHES "-mfpu=fpv5")
    target_compile_definitions(undula_core PUBLIC UNDULA_HAS_FPV5)
  endif()
  # Flash is scarce, and none of these runs for each vertex or pixel.
  undula_sources(cold_sources core/frame core/baked core/math)
  foreach(name compiled/compiled_pass raster/bins raster/clip raster/draw_plan raster/interpreted_pass
               raster/packet_cache raster/workers raster/workspace vm/texture vm/uniforms)
    list(APPEND cold_sources ${PROJECT_SOURCE_DIR}/src/core/${name}.cpp)
  endforeach()
  set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-Os>)
endif()
