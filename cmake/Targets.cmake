# Every source under a folder belongs to its target, so a new file needs no line here.
function(shiftlab_sources variable folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# With CMAKE_UNITY_BUILD, up to twelve files of a folder are one unit. They share their templates'
# instances, which halves a first build. So the files of a folder must not define one name twice.
function(shiftlab_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(file IN LISTS sources)
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE folder)
        cmake_path(REMOVE_FILENAME folder)
        string(MAKE_C_IDENTIFIER ${folder} folder)
        list(LENGTH files_in_${folder} count)
        list(APPEND files_in_${folder} ${file})
        math(EXPR part "${count} / 12")
        set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${folder}${part})
    endforeach()
endfunction()

# Code with no numerical loops gains nothing from -O2, and compiles much sooner without it.
# At -O1, GCC takes the clean-up of nested initialisers for a read of uninitialised memory.
function(shiftlab_compile_quickly target)
    target_compile_options(${target} PRIVATE
        $<$<CONFIG:Release>:-O1 -Wno-maybe-uninitialized> $<$<CONFIG:Sanitized>:-O0>)
endfunction()

# The lint parses files that include moc's output; this target makes that output alone.
add_custom_target(moc)
function(shiftlab_use_moc target)
    get_target_property(sources ${target} SOURCES)
    set_target_properties(${target} PROPERTIES
        AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF AUTOGEN_TARGET_DEPENDS "${sources}")
    add_dependencies(moc ${target}_autogen)
endfunction()

# A module is built from modules/NAME, or from modules/FOLDER, and
# the programs open it on first use.
add_custom_target(shiftlab_modules)
function(shiftlab_add_module name)
    cmake_parse_arguments(module "" FOLDER "" FOLDER ${name} ${ARGN})
    shiftlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/modules/${module_FOLDER})
    add_library(shiftlab_${name} MODULE ${sources})
    set_target_properties(shiftlab_${name} PROPERTIES
        PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${modules_folder})
    target_link_libraries(shiftlab_${name} PRIVATE shiftlab_core ${module_UNPARSED_ARGUMENTS})
    shiftlab_compile_by_folder(shiftlab_${name})
    shiftlab_compile_quickly(shiftlab_${name})
    add_dependencies(shiftlab_modules shiftlab_${name})
endfunction()
