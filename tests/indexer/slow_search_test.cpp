#include <unistd.h>

#include <atomic>
#include <chrono>
#include <filesystem>
#include <thread>

#include "common/stopwatch.hpp"
#include "common/store/index.hpp"
#include "common/text/hash.hpp"
#include "indexer/writing/index_writer.hpp"
#include "tests/support/catch.hpp"

namespace priorfix {

TEST_CASE("a search that outlasts many commits still ends", "[index]") {
    const auto folder = std::filesystem::temp_directory_path() / ("priorfix-slow-search-" + std::to_string(getpid()));
    {
        IndexWriter writer({folder.string(), IndexFolder::IfMissing::create});
        const auto forum = writer.catalog().create("f").id;
        constexpr TopicId threads = 50;
        std::atomic<int> commits = 0;
        const auto rewrite_all = [&] {
            for (TopicId id = 1; id <= threads; ++id) {
                std::string text;
                for (int word = 0; word < 100; ++word)
                    text += std::to_string(scramble(word + id * 100 + TopicId{commits} * 10'000)) + ' ';
                writer.add(forum, {.id = id, .title = "t", .posts = {{.id = id, .number = 1, .cooked = text}}},
                           Origin::live);
            }
            writer.commit();
            ++commits;
        };
        rewrite_all();
        std::jthread busy([&](const std::stop_token& stop) {
            while (!stop.stop_requested()) rewrite_all();
        });

        int attempts = 0;
        const auto read = Index({folder.string()}).read([&](const Shards& shards) {
            ++attempts;
            const Stopwatch waited;
            for (const int start = commits; commits < start + 4 && waited.milliseconds() < 2000;)
                std::this_thread::sleep_for(std::chrono::milliseconds(5));
            std::size_t posts = 0;
            for (TopicId id = 1; id <= threads; ++id)
                posts += shards.front().record(*shards.front().find({forum, id})).thread.posts.size();
            return posts;
        });
        CHECK(read == threads);
        CHECK(attempts <= 4);
    }
    std::filesystem::remove_all(folder);
}

}  // namespace priorfix
