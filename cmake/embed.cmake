# Run as a script: writes OUTPUT, a source file that holds the built-in includes and shaders.
set(entries "")
foreach(folder include shaders)
  file(GLOB_RECURSE names RELATIVE ${ROOT}/${folder} ${ROOT}/${folder}/*)
  foreach(name IN LISTS names)
    file(READ ${ROOT}/${folder}/${name} text)
    string(APPEND entries "{\"${name}\", R\"built_in(${text})built_in\"},\n")
  endforeach()
endforeach()

file(WRITE ${OUTPUT} "#include \"unity/built_in_files.h\"
std::span<const undula::compiler::BuiltInFile> undula::unity::built_in_files() {
static constexpr compiler::BuiltInFile files[] = {\n${entries}};
return files;
}\n")
