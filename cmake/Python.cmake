include_guard()

# Installs the packages of a requirements file into a virtual environment in
# the cache, and sets `out` to its folder. The folder is named after the file's
# contents, so checkouts with different pins do not disturb each other.
function(install_python_packages out requirements)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${requirements}")
  file(SHA1 "${requirements}" hash)
  string(SUBSTRING ${hash} 0 10 hash)
  cmake_path(GET requirements STEM name)
  set(venv "${NVPTX_ASYNC_CACHE}/${name}-${hash}")
  file(LOCK "${venv}.lock" GUARD FUNCTION)
  if(NOT EXISTS "${venv}/complete")
    message(STATUS "Installing ${requirements} into ${venv}")
    execute_process(COMMAND "${Python3_EXECUTABLE}" -m venv --clear "${venv}"
                    COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND "${venv}/bin/python" -m pip install --no-cache-dir
                            --no-compile --no-deps -r "${requirements}"
                    COMMAND_ERROR_IS_FATAL ANY)
    file(TOUCH "${venv}/complete")
  endif()
  set(${out} "${venv}" PARENT_SCOPE)
endfunction()
