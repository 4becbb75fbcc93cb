include(CMakePackageConfigHelpers)

install(TARGETS shiftlab shiftlab-cli)
install(TARGETS shiftlab_onnx shiftlab_parquet shiftlab_torch DESTINATION ${modules_folder})
install(FILES README.md LICENSE DESTINATION share/doc/shiftlab)
install(DIRECTORY docs DESTINATION share/doc/shiftlab)

# The entry names the program by its full path, since a conda environment is on no desktop's PATH.
install(CODE "
    cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
    configure_file(\"${PROJECT_SOURCE_DIR}/resources/desktop/shiftlab.desktop.in\"
        \"${PROJECT_BINARY_DIR}/shiftlab.desktop\" @ONLY)")
install(FILES ${PROJECT_BINARY_DIR}/shiftlab.desktop DESTINATION share/applications)
install(FILES resources/desktop/shiftlab.xml DESTINATION share/mime/packages)
install(FILES resources/icons/shiftlab.svg DESTINATION share/icons/hicolor/scalable/apps)

set(package_folder lib/cmake/Shiftlab)
write_basic_package_version_file(ShiftlabConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS shiftlab_core EXPORT ShiftlabTargets DESTINATION lib
    INCLUDES DESTINATION include/shiftlab)
install(DIRECTORY core DESTINATION include/shiftlab
    FILES_MATCHING PATTERN *.h PATTERN modules EXCLUDE)
install(EXPORT ShiftlabTargets NAMESPACE Shiftlab:: DESTINATION ${package_folder})
install(FILES cmake/ShiftlabConfig.cmake cmake/CoreLibraries.cmake
    ${PROJECT_BINARY_DIR}/ShiftlabConfigVersion.cmake DESTINATION ${package_folder})
install(DIRECTORY tests/package/example DESTINATION share/shiftlab)
