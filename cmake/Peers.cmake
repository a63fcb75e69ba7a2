# The projects whose inline assembly test/Peers compiles. They are large, so each
# is installed only when a test target needs it, and linked as peers/NAME.

foreach(peer IN ITEMS triton-3.6 triton-3.9 tilelang)
  add_custom_target(peer-${peer} VERBATIM
    COMMAND ${PYTHON_TOOL} nvptx_async.venv "${CMAKE_CURRENT_LIST_DIR}/peers/${peer}.txt"
            "${NVPTX_ASYNC_CACHE}" --link "${PROJECT_BINARY_DIR}/peers/${peer}")
endforeach()
add_dependencies(check peer-triton-3.6 peer-tilelang)

add_custom_target(check-peers USES_TERMINAL VERBATIM
                  COMMAND "${BIN}/lit" -sv -Dslow=1 "${PROJECT_SOURCE_DIR}/test/Peers")
add_dependencies(check-peers ${tools} description peer-triton-3.6 peer-triton-3.9 peer-tilelang)
