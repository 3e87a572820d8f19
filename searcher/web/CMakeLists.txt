# The page's files become string literals, so the program needs nothing beside it.
file(GLOB page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
foreach(file IN LISTS page_files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} content)
  string(APPEND page_entries "{\"/${name}\", R\"page(${content})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT page_files.inc CONTENT "@page_entries@" @ONLY)

priorfix_library(priorfix_web)
target_include_directories(priorfix_web PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(priorfix_web PUBLIC priorfix_searcher PRIVATE httplib::httplib)
priorfix_program(priorfix-serve main.cpp priorfix_web)
