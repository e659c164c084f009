# Bare-metal Cortex-M with Arm's GNU toolchain. -DCORTEX_M=7, 4 or 33; each has a single-precision FPU.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CORTEX_M)

set(CORTEX_M 7 CACHE STRING "7, 4 or 33")
set(fpu fpv5-sp-d16)
if(CORTEX_M EQUAL 4)
  set(fpu fpv4-sp-d16)
endif()

set(flags "-mthumb -mcpu=cortex-m${CORTEX_M} -mfpu=${fpu} -mfloat-abi=hard")
set(CMAKE_C_FLAGS_INIT "${flags} -ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--gc-sections)
