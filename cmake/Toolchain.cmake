# Builds bin/{llc,opt,clang,clang++} and the tools that clang runs.

set(SRC "${PROJECT_BINARY_DIR}/src")       # LLVM with our overlay and patches
set(GEN "${PROJECT_BINARY_DIR}/generated") # laid out like SRC
set(BIN "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${BIN}")
set(LIT_SETTINGS "\"stock\": \"${LLVM_PREFIX}/bin\",")

# --- The source tree and the plan ---------------------------------------------

# Packaged files keep their old dates, so Ninja would not notice another LLVM.
set(STOCK "${PROJECT_BINARY_DIR}/stock")
if(IS_SYMLINK "${STOCK}")
  file(READ_SYMLINK "${STOCK}" previous)
  if(NOT previous STREQUAL LLVM_SOURCE)
    file(REMOVE_RECURSE "${GEN}")
  endif()
endif()
file(CREATE_LINK "${LLVM_SOURCE}" "${STOCK}" SYMBOLIC)

file(GLOB_RECURSE overlay CONFIGURE_DEPENDS llvm/* clang/*)
file(GLOB planner utils/nvptx_async/build/*.py utils/nvptx_async/overlay.py)
list(FILTER overlay INCLUDE REGEX "\\.patch$|CMakeLists\\.txt$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${overlay} ${planner})
execute_process(COMMAND ${PYTHON_TOOL} nvptx_async.build.stage "${LLVM_SOURCE}"
                        "${PROJECT_SOURCE_DIR}" "${SRC}" "${PROJECT_BINARY_DIR}/upstream"
                COMMAND_ERROR_IS_FATAL ANY)

file(STRINGS ${LLVM_PREFIX}/lib/cmake/llvm/LLVMConfig.cmake host REGEX "^set\\(LLVM_NATIVE_ARCH ")
string(REGEX REPLACE ".* (.*)\\)" "\\1" HOST_TARGET "${host}")

# The installed configuration lists every target and Polly; ours has two targets.
foreach(list IN ITEMS "Targets;TARGET;NVPTX" "AsmPrinters;ASM_PRINTER;NVPTX"
        "AsmParsers;ASM_PARSER" "Disassemblers;DISASSEMBLER" "TargetMCAs;TARGETMCA")
  list(POP_FRONT list file macro)
  list(APPEND list ${HOST_TARGET})
  list(TRANSFORM list REPLACE ".+" "LLVM_${macro}(\\0)\n")
  list(JOIN list "" lines)
  file(CONFIGURE OUTPUT "${GEN}/llvm/include/llvm/Config/${file}.def"
       CONTENT "${lines}#undef LLVM_${macro}\n")
endforeach()
file(CONFIGURE OUTPUT "${GEN}/llvm/include/llvm/Support/Extension.def"
     CONTENT "#undef HANDLE_EXTENSION\n")
# Not packaged. The plan checks that it has what the recompiled files read.
configure_file(cmake/config.h.in "${GEN}/llvm/include/llvm/Config/config.h")

execute_process(COMMAND ${LLVM_PREFIX}/bin/llvm-config --link-static --libfiles
                        ${HOST_TARGET} nvptx passes lto mirparser irprinter plugins coverage
                        frontenddriver frontendoffloading frontendhlsl option windowsdriver
                        textapibinaryreader
                OUTPUT_VARIABLE archives OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(archives)
list(FILTER archives EXCLUDE REGEX "Polly|LLVMNVPTX")
foreach(name IN ITEMS APINotes AST ASTMatchers Analysis AnalysisLifetimeSafety Basic CodeGen
        CrossTU DependencyScanning Driver Edit ExtractAPI Format Frontend FrontendTool Index
        InstallAPI Lex Options Parse Rewrite RewriteFrontend Sema Serialization
        StaticAnalyzerCheckers StaticAnalyzerCore StaticAnalyzerFrontend Support ToolingCore
        ToolingInclusions)
  list(APPEND archives ${LLVM_PREFIX}/lib/libclang${name}.a)
endforeach()

execute_process(COMMAND ${PYTHON_TOOL} nvptx_async.build.plan "${SRC}" "${LLVM_SOURCE}"
                        ${LLVM_PREFIX} "${GEN}" "${PROJECT_BINARY_DIR}/plan.cmake" ${archives}
                COMMAND_ERROR_IS_FATAL ANY)

# --- Compiling ----------------------------------------------------------------

find_program(CCACHE ccache REQUIRED)
set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_DIR=${NVPTX_ASYNC_CACHE}/ccache"
    "CCACHE_BASEDIR=${PROJECT_BINARY_DIR}" CCACHE_NOHASHDIR=1 "${CCACHE}")
# libstdc++ 12 has stable_sort call a function that it deprecates.
add_compile_options(-std=c++17 -O2 -fno-exceptions -fno-pie -ffunction-sections -fdata-sections
                    -Wno-deprecated-declarations)
add_compile_definitions(NDEBUG _GNU_SOURCE LLVM_BUILD_STATIC CLANG_BUILD_STATIC)
add_link_options(-fuse-ld=lld -no-pie LINKER:--gc-sections,--as-needed)
include_directories("${GEN}/llvm/include" "${GEN}/clang/include" "${SRC}/llvm/include"
                    "${SRC}/clang/include" "${SRC}/third-party/siphash/include"
                    ${LLVM_PREFIX}/include)
set(system_libraries z zstd xml2 z3)

file(GLOB sources CONFIGURE_DEPENDS "${SRC}/llvm/utils/NVVMAsyncTableGen/*.cpp")
add_executable(nvvm-async-tblgen ${sources})
target_link_libraries(nvvm-async-tblgen ${LLVM_PREFIX}/lib/libLLVMTableGen.a
                      ${LLVM_PREFIX}/lib/libLLVMSupport.a ${LLVM_PREFIX}/lib/libLLVMDemangle.a
                      ${system_libraries})
set(TABLEGEN_LLVM ${LLVM_PREFIX}/bin/llvm-tblgen)
set(TABLEGEN_CLANG ${LLVM_PREFIX}/bin/clang-tblgen)
set(TABLEGEN_NVVM_ASYNC nvvm-async-tblgen)

# Called by the plan. With AFTER, the table is remade only when that file changes.
function(plan_table tool root input output)
  cmake_parse_arguments(PARSE_ARGV 4 arg "" AFTER OPTIONS)
  cmake_path(GET input PARENT_PATH folder)
  cmake_path(GET output PARENT_PATH output_folder)
  file(MAKE_DIRECTORY "${GEN}/${output_folder}")
  # The depfile lists what the input includes, but not the input.
  set(depends DEPFILE "${GEN}/${output}.d" DEPENDS ${TABLEGEN_${tool}} "${root}/${input}")
  if(arg_AFTER)
    set(depends DEPENDS "${GEN}/${arg_AFTER}")
  endif()
  # TableGen does not quote the paths in a depfile, so they are all relative.
  file(RELATIVE_PATH root "${PROJECT_BINARY_DIR}" "${root}")
  add_custom_command(OUTPUT "${GEN}/${output}" ${depends} VERBATIM
    COMMAND ${TABLEGEN_${tool}} ${arg_OPTIONS} --write-if-changed -I ${root}/${folder}
            -I ${root}/llvm/include -I ${root}/clang/include -I ${root}/llvm/lib/Target
            ${root}/${input} -o generated/${output} -d generated/${output}.d
    COMMENT "Generating ${output}")
  set_property(GLOBAL APPEND PROPERTY tables "${GEN}/${output}")
endfunction()

# Called by the plan. An unchanged table is copied to where a changed one would
# be: neither Ninja nor ccache notices a new header that hides an old one.
function(plan_installed_table installed output)
  add_custom_command(OUTPUT "${GEN}/${output}" DEPENDS "${installed}" VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy_if_different "${installed}" "${GEN}/${output}"
    COMMENT "Copying ${output}")
  set_property(GLOBAL APPEND PROPERTY tables "${GEN}/${output}")
endfunction()

# Called by the plan: the files of one library or tool that must be compiled.
function(plan_sources target folder)
  list(TRANSFORM ARGN PREPEND "${SRC}/")
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES INCLUDE_DIRECTORIES
                              "${GEN}/${folder};${SRC}/${folder}")
endfunction()

# Linked ahead of the installed archives, so its objects take the place of theirs.
add_library(recompiled STATIC)
set(CMAKE_CXX_ARCHIVE_CREATE "${LLVM_PREFIX}/bin/llvm-ar qc --thin <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")
foreach(tool IN LISTS tools)
  add_executable(${tool})
  target_link_libraries(${tool} recompiled ${archives} ${system_libraries})
endforeach()
set(TOOL_NAME clang)
configure_file("${LLVM_SOURCE}/llvm/cmake/modules/llvm-driver-template.cpp.in"
               "${GEN}/clang-driver.cpp")
target_sources(clang PRIVATE "${GEN}/clang-driver.cpp")

include("${PROJECT_BINARY_DIR}/plan.cmake")
get_property(tables GLOBAL PROPERTY tables)
add_custom_target(tables DEPENDS ${tables})
add_dependencies(recompiled tables)

# --- What clang expects beside it ---------------------------------------------

# The resource folder links to all of the installed one, and to the headers
# that we add or patch.
set(RESOURCES "${PROJECT_BINARY_DIR}/lib/clang/${LLVM_MAJOR}")
if(IS_SYMLINK "${RESOURCES}")
  file(REMOVE "${RESOURCES}")
endif()
function(link_into folder)
  file(MAKE_DIRECTORY "${folder}")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    file(CREATE_LINK "${path}" "${folder}/${name}" SYMBOLIC)
  endforeach()
endfunction()
file(GLOB installed ${LLVM_PREFIX}/lib/clang/${LLVM_MAJOR}/*)
list(FILTER installed EXCLUDE REGEX "/include$")
link_into("${RESOURCES}" ${installed})
file(GLOB headers ${LLVM_PREFIX}/lib/clang/${LLVM_MAJOR}/include/* clang/lib/Headers/*)
file(GLOB patches clang/patches/*.patch)
foreach(patch IN LISTS patches)
  file(STRINGS "${patch}" patched REGEX "^\\+\\+\\+ b/clang/lib/Headers/.*\\.h")
  list(TRANSFORM patched REPLACE "^\\+\\+\\+ b" "${SRC}")
  list(APPEND headers ${patched})
endforeach()
link_into("${RESOURCES}/include" ${headers})

file(MAKE_DIRECTORY "${BIN}")
file(CREATE_LINK clang "${BIN}/clang++" SYMBOLIC)
foreach(tool IN ITEMS clang-offload-bundler llvm-offload-binary FileCheck count not split-file)
  file(CREATE_LINK ${LLVM_PREFIX}/bin/${tool} "${BIN}/${tool}" SYMBOLIC)
endforeach()
