find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# Runs a module of utils/nvptx_async.
set(PYTHON_TOOL ${CMAKE_COMMAND} -E env "PYTHONPATH=${PROJECT_SOURCE_DIR}/utils"
    "${Python3_EXECUTABLE}" -B -m)

# Installs the packages of a requirements file into the cache, and sets `out` to
# the folder that holds them.
function(install_python_packages out requirements)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${requirements}")
  execute_process(COMMAND ${PYTHON_TOOL} nvptx_async.venv "${requirements}" "${NVPTX_ASYNC_CACHE}"
                  OUTPUT_VARIABLE venv OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB packages "${venv}/lib/python*/site-packages")
  set(${out} "${packages}" PARENT_SCOPE)
endfunction()
