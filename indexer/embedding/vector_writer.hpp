#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/embedding/setting.hpp"
#include "common/embedding/vector_file.hpp"
#include "common/store/index.hpp"
#include "indexer/writing/writer_lock.hpp"

namespace priorfix {

/// Brings an index's vectors in step with its threads. It has a lock of its own, so the index can be written meanwhile.
/// Failures throw Error.
class VectorWriter {
public:
    /// Vectors that are damaged, or of another model, count as missing.
    VectorWriter(const std::string& index, embedding::Setting setting);

    /// Makes this the index's model.
    void adopt_setting() const;
    /// Embeds the threads that are new or changed, the most useful first, and saves every few seconds. Returns how
    /// many.
    std::size_t embed_waiting(std::size_t jobs);
    /// Without the threads that have left the index.
    void save();

    [[nodiscard]] std::size_t size() const { return rows_.size(); }

private:
    struct Task {
        embedding::VectorRow row;
        std::string gist;
        embedding::Vector vector;
    };

    void survey(const Shard& shard);
    [[nodiscard]] std::vector<Task> read_tasks(std::span<const ThreadKey> keys);

    std::string folder_;
    embedding::Setting setting_;
    WriterLock lock_;
    Index index_;
    std::optional<embedding::VectorFile> saved_;
    std::map<ThreadKey, embedding::Vector> made_;
    std::map<ThreadKey, embedding::VectorRow> rows_;  ///< They point into the two above.
    std::vector<ThreadKey> waiting_;
    bool has_changes_ = false;
};

enum class Refresh { everything, only_removals };

/// For a command that has changed the index. Does nothing if that has no vectors, and only warns if it fails.
void refresh_vectors(const std::string& index, Refresh refresh, std::size_t jobs);

}  // namespace priorfix
