# Every build compiles the fuzzer, so that it is linted; only the preset `asan` links it.
add_library(shiftlab_parsers OBJECT Parsers.cpp)
add_library(shiftlab_fuzzer OBJECT Fuzzer.cpp)
foreach(target shiftlab_parsers shiftlab_fuzzer)
    target_link_libraries(${target} PUBLIC shiftlab_core)
    shiftlab_compile_quickly(${target})
endforeach()
target_link_libraries(core-tests PRIVATE shiftlab_parsers)

if(SHIFTLAB_FUZZ)
    target_compile_options(shiftlab_core PRIVATE -fsanitize=fuzzer-no-link
        -fsanitize-coverage-allowlist=${CMAKE_CURRENT_SOURCE_DIR}/instrumented.txt)
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE shiftlab_fuzzer shiftlab_parsers)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer LINKER:--wrap=sysconf)
endif()
