# find_package(Shiftlab) defines the target Shiftlab::core.
include(${CMAKE_CURRENT_LIST_DIR}/CoreLibraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ShiftlabTargets.cmake)
