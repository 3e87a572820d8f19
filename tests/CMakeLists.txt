find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_LESS 2.13)
  message(FATAL_ERROR "the tests need Catch2 2.13 or later; -DBUILD_TESTING=OFF leaves them out")
endif()

add_subdirectory(properties)
add_subdirectory(fuzz)

file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS common/*.cpp indexer/*.cpp searcher/*.cpp)
add_executable(unit-tests ${unit_tests})
target_link_libraries(unit-tests PRIVATE priorfix_properties)
# Catch2 2 may come without its main built, which then takes longer to compile than any test.
if(TARGET Catch2::Catch2WithMain)
  target_link_libraries(unit-tests PRIVATE Catch2::Catch2WithMain)
else()
  add_library(catch-main OBJECT support/catch_main.cpp)
  target_link_libraries(catch-main PUBLIC Catch2::Catch2)
  target_link_libraries(unit-tests PRIVATE catch-main)
  target_compile_options(catch-main PRIVATE -O0)
endif()
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_compile_definitions(unit-tests PRIVATE PRIORFIX_CATCH3)
endif()
# Optimising test code takes longer than running it.
target_compile_options(unit-tests PRIVATE -O0)
add_test(NAME unit COMMAND unit-tests)

add_executable(set-metadata support/set_metadata.cpp)
target_link_libraries(set-metadata PRIVATE PkgConfig::xapian)

# The system's Python is the one that has the system's pytest.
find_program(PRIORFIX_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB end_to_end_tests CONFIGURE_DEPENDS end_to_end/test_*.py)
foreach(file IN LISTS end_to_end_tests)
  cmake_path(GET file STEM name)
  add_test(NAME ${name} COMMAND ${PRIORFIX_PYTHON} -B -m pytest -q -rfEs -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "PRIORFIX_BUILD=${PROJECT_BINARY_DIR}" TIMEOUT 600)
endforeach()
