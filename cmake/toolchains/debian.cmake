# One of Debian's cross compilers, linking statically so that the program runs under QEMU or Wine:
# -DTRIPLET=aarch64-linux-gnu, arm-linux-gnueabihf or x86_64-w64-mingw32.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TRIPLET)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${TRIPLET})
if(TRIPLET MATCHES mingw)
  set(CMAKE_SYSTEM_NAME Windows)
  set(threads -posix)
else()
  set(CMAKE_SYSTEM_NAME Linux)
endif()
set(CMAKE_C_COMPILER ${TRIPLET}-gcc${threads})
set(CMAKE_CXX_COMPILER ${TRIPLET}-g++${threads})
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
