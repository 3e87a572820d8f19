priorfix_library(priorfix_common)
priorfix_embed(priorfix_common model_tables.inc model/*.tsv)
target_include_directories(priorfix_common PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(priorfix_common SYSTEM PUBLIC ${RAPIDJSON_INCLUDE_DIR})
target_compile_definitions(priorfix_common PUBLIC PRIORFIX_VERSION="${PROJECT_VERSION}")
target_link_libraries(priorfix_common
  PUBLIC PkgConfig::xapian Threads::Threads
  PRIVATE Boost::program_options PkgConfig::icu PkgConfig::libxml2 PkgConfig::re2 PkgConfig::zstd)
