# Rewrites build/compile_commands.json into build/lint for clang-tidy. Clang cannot read GCC's
# precompiled headers, and parsing them anew would be most of the lint's time, so each is compiled
# again with Clang.
file(READ build/compile_commands.json database)
string(REGEX REPLACE " -(Winvalid-pch|fpch-preprocess|fopenmp|fvect-cost-model=dynamic|Werror)"
    "" database "${database}")
string(REGEX REPLACE "-x c\\+\\+-header -include ([^ ]*cmake_pch.hxx) -o [^ ]* -c [^\"]*"
    "-fpch-instantiate-templates -x c++-header \\1 -o \\1.clang" database "${database}")
string(REGEX REPLACE "-include ([^ ]*cmake_pch.hxx)" "-include-pch \\1.clang"
    database "${database}")
# The environment's GCC searches its include folder unasked.
string(REPLACE "/g++ " "/g++ -w -isystem $ENV{CONDA_PREFIX}/include " database "${database}")
# A unit of several files becomes an entry for each of them.
string(REGEX MATCHALL "{[^{]*/Unity/unity_[^}]*}" units "${database}")
foreach(unit IN LISTS units)
    string(JSON unit_file GET "${unit}" file)
    file(STRINGS ${unit_file} files REGEX "^#include")
    list(TRANSFORM files REPLACE "^#include \"(.*)\"$" "\\1")
    set(entries)
    foreach(file IN LISTS files)
        string(REPLACE ${unit_file} ${file} entry "${unit}")
        list(APPEND entries "${entry}")
    endforeach()
    list(JOIN entries ",\n" entries)
    string(REPLACE "${unit}" "${entries}" database "${database}")
endforeach()
file(WRITE build/lint/compile_commands.json "${database}")

string(REGEX MATCHALL "[^\n]*-x c\\+\\+-header[^\n]*" lines "${database}")
foreach(line IN LISTS lines)
    string(REGEX REPLACE ",$" "" line "${line}")
    string(JSON command GET "{${line}}" command)
    string(REGEX MATCH "([^ ]*)\\.clang$" output "${command}")
    file(CONFIGURE OUTPUT ${output}.command CONTENT "${command}" @ONLY)
    if(${CMAKE_MATCH_1} IS_NEWER_THAN ${output} OR ${output}.command IS_NEWER_THAN ${output})
        string(REGEX MATCH " .*" arguments "${command}")
        execute_process(COMMAND sh -c "clang-22 --driver-mode=g++ ${arguments}"
            WORKING_DIRECTORY build COMMAND_ERROR_IS_FATAL ANY)
    endif()
endforeach()
