# What is generated from the description by way of JSON: the sweep and the
# reference.

set(description "${PROJECT_BINARY_DIR}/description.json")
set(families "${PROJECT_SOURCE_DIR}/llvm/include/llvm/IR/NVVMAsync")
file(GLOB family_files CONFIGURE_DEPENDS "${families}/*.td")
add_custom_command(OUTPUT "${description}" DEPENDS ${family_files} ${TABLEGEN_LLVM} VERBATIM
  COMMAND ${TABLEGEN_LLVM} --dump-json -I "${PROJECT_SOURCE_DIR}/llvm/include"
          "${families}/Description.td" -o "${description}")
# The tests read it.
add_custom_target(description ALL DEPENDS "${description}")

add_custom_target(forms)
foreach(language IN ITEMS ir builtins)
  add_custom_target(forms-${language} VERBATIM
    COMMAND ${PYTHON_TOOL} nvptx_async.sweep "${description}" ${language}
            "${PROJECT_BINARY_DIR}/forms/${language}" --tools "${BIN}"
    COMMENT "Compiling every form into forms/${language}")
  add_dependencies(forms-${language} description llc clang)
  add_dependencies(forms forms-${language})
endforeach()

add_custom_target(reference VERBATIM
  COMMAND ${PYTHON_TOOL} nvptx_async.reference "${description}" "${families}"
          "${PROJECT_SOURCE_DIR}/docs"
  COMMENT "Rewriting the reference in docs")
add_dependencies(reference description)
