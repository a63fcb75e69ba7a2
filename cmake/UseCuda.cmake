# Tells the clang in BIN where CUDA is, and puts ptxas beside it.

file(MAKE_DIRECTORY "${BIN}")
file(CREATE_LINK "${PTXAS}" "${BIN}/ptxas" SYMBOLIC)
foreach(driver IN ITEMS clang clang++)
  file(CONFIGURE OUTPUT "${BIN}/${driver}.cfg"
       CONTENT "\"--cuda-path=${CUDA_ROOT}\"\n\"--ptxas-path=${PTXAS}\"\n\"$-L${CUDA_ROOT}/lib64\"\n")
endforeach()
