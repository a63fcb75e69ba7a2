# Sets LLVM_SOURCE to the source of the installed libraries, Debian's patches
# included, and refuses any other: a stale object miscompiles silently.

function(installed_version out package)
  execute_process(COMMAND dpkg-query --show "--showformat=\${source:Version}" ${package}
                  OUTPUT_VARIABLE version RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "${package} is not installed; utils/quickstart installs it")
  endif()
  set(${out} "${version}" PARENT_SCOPE)
endfunction()

# Fetches with lists of its own, so the system's apt set-up stays as it is.
function(fetch_source version destination)
  set(work "${destination}.partial")
  file(REMOVE_RECURSE "${work}")
  file(MAKE_DIRECTORY "${work}/lists/partial" "${work}/parts")
  execute_process(
    COMMAND apt-get indextargets --no-release-info --format
            "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) $(RELEASE) main"
            "Created-By: Packages" "Component: main"
    OUTPUT_VARIABLE sources COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]* (bookworm|[a-z]*stable)(-security|-updates)? main\n" sources "${sources}")
  list(REMOVE_DUPLICATES sources)
  file(WRITE "${work}/sources.list" ${sources})
  # The system's hooks would tidy the system's folders.
  file(WRITE "${work}/apt.conf" "#clear APT::Update;\n")
  set(apt apt-get -q -c "${work}/apt.conf" -o "Dir::Etc::SourceList=${work}/sources.list"
      -o "Dir::Etc::SourceParts=${work}/parts" -o "Dir::State::Lists=${work}/lists"
      -o "Dir::Cache=${work}" -o APT::Sandbox::User=root)
  # This may fail for a repository that is not Debian's, which does no harm.
  execute_process(COMMAND ${apt} update)
  execute_process(COMMAND ${apt} source --download-only llvm-toolchain-${LLVM_MAJOR}=${version}
                  WORKING_DIRECTORY "${work}" RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "Could not fetch the source of LLVM ${version}. If Debian has "
                        "replaced that version, upgrade the LLVM ${LLVM_MAJOR} packages.")
  endif()
  message(STATUS "Unpacking the source")
  file(GLOB description "${work}/*.dsc")
  # apt has checked the files against the archive's signature.
  execute_process(COMMAND dpkg-source -q --no-check --no-copy -x "${description}" "${work}/source"
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  file(MAKE_DIRECTORY "${work}/kept")
  foreach(folder IN ITEMS clang cmake debian llvm third-party)
    file(RENAME "${work}/source/${folder}" "${work}/kept/${folder}")
  endforeach()
  file(RENAME "${work}/kept" "${destination}")
  file(REMOVE_RECURSE "${work}")
endfunction()

installed_version(LLVM_PACKAGE_VERSION llvm-${LLVM_MAJOR}-dev)
installed_version(clang_version libclang-${LLVM_MAJOR}-dev)
if(NOT LLVM_PACKAGE_VERSION MATCHES "^([0-9]+:)?${LLVM_MAJOR}\\.${LLVM_MINOR}\\."
   OR NOT clang_version STREQUAL LLVM_PACKAGE_VERSION)
  message(FATAL_ERROR "The build needs one version of LLVM ${LLVM_MAJOR}.${LLVM_MINOR}, but "
                      "LLVM is ${LLVM_PACKAGE_VERSION} and clang is ${clang_version}")
endif()
# An upgrade of the packages must bring the check back.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS /var/lib/dpkg/status)

set(LLVM_SOURCE "${NVPTX_ASYNC_LLVM_SOURCE}")
if(NOT LLVM_SOURCE)
  string(REGEX REPLACE "^[0-9]+:" "" name "${LLVM_PACKAGE_VERSION}")
  set(LLVM_SOURCE "${NVPTX_ASYNC_CACHE}/llvm-${name}")
  file(LOCK "${LLVM_SOURCE}.lock")
  if(NOT EXISTS "${LLVM_SOURCE}")
    message(STATUS "Fetching the source of LLVM ${LLVM_PACKAGE_VERSION}")
    fetch_source("${LLVM_PACKAGE_VERSION}" "${LLVM_SOURCE}")
  endif()
  file(LOCK "${LLVM_SOURCE}.lock" RELEASE)
endif()

execute_process(COMMAND ${PYTHON_TOOL} nvptx_async.build.match "${LLVM_SOURCE}"
                        ${LLVM_PREFIX} "${LLVM_PACKAGE_VERSION}"
                ERROR_VARIABLE mismatch RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "${mismatch}")
endif()
