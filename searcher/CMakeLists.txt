# The server is a library of its own, so that a search in the shell does not load cpp-httplib.
priorfix_library(priorfix_searcher web)
target_link_libraries(priorfix_searcher PUBLIC priorfix_common)
priorfix_program(priorfix cli/main.cpp priorfix_searcher)
add_subdirectory(web)
