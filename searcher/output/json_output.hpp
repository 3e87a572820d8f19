#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/json/writer.hpp"
#include "searcher/api/top.hpp"
#include "searcher/api/whole_thread.hpp"
#include "searcher/results/result.hpp"

/// Replies as JSON, each on one line without a newline. They follow the files in schemas/.
namespace priorfix::output {

/// Writes the "id" of a batch line, if the reply has one.
using WriteId = std::function<void(json::Writer&)>;

enum class PostForm {
    markdown,
    with_blocks,  ///< Also as structure, for a reader that should not have to parse Markdown.
};

[[nodiscard]] std::string to_json(const results::MatchReply& reply, const WriteId& write_id = {},
                                  PostForm form = PostForm::markdown);
[[nodiscard]] std::string to_json(const results::SearchReply& reply, PostForm form = PostForm::markdown);
[[nodiscard]] std::string to_json(const api::WholeThread& thread, PostForm form = PostForm::markdown);
[[nodiscard]] std::string to_json(const api::TopReply& reply, PostForm form = PostForm::markdown);
[[nodiscard]] std::string to_json(const std::vector<ParsedError>& errors);
[[nodiscard]] std::string failure_json(std::string_view reason, const WriteId& write_id = {});

}  // namespace priorfix::output
