# Run as a script: copies the compilation database to build/lint, without the kernels' commands for
# SSE4 and AVX-512, which would only repeat what AVX2's find, and without precompiled headers, which
# would hide a missing #include.
file(READ build/compile_commands.json commands)
string(REGEX REPLACE "{[^{}]*UNDULA_ISA=(sse4|avx512)[^{}]*},\n" "" commands "${commands}")
string(REGEX REPLACE "(-Xclang )?-include(-pch)? (-Xclang )?[^ ]*cmake_pch[^ ]*" "" commands "${commands}")
string(REGEX REPLACE "[^ ]*-mtune-ctrl=[^ ]*" "" commands "${commands}")  # Clang has no such option.
file(WRITE build/lint/compile_commands.json "${commands}")
