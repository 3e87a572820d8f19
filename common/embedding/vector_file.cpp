#include "common/embedding/vector_file.hpp"

#include <algorithm>

#include "common/text/hash.hpp"

namespace priorfix::embedding {
namespace {

struct FileHeader {
    std::uint64_t checksum = 0;  ///< Of the rest.
    std::uint64_t layout = vector_layout;
    ModelId model = 0;
    std::uint64_t dimensions = 0;
    std::uint64_t rows = 0;
};

/// The vector's values follow it.
struct RowHeader {
    std::uint64_t checksum = 0;
    std::uint64_t fingerprint = 0;
    std::uint64_t gist_hash = 0;
    double scale = 0;
};

template <typename Plain>
std::string_view bytes_of(const Plain& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <typename Plain>
Plain read_start(std::string_view bytes) {
    Plain value;
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
}

std::uint64_t checksum_of(std::string_view with_checksum) {
    return hash_text(with_checksum.substr(sizeof(std::uint64_t)));
}

std::uint64_t row_checksum(const ThreadKey& key, std::string_view sketch, std::string_view row) {
    return scramble(scramble(hash_text(bytes_of(key))) + hash_text(sketch)) + checksum_of(row);
}

std::size_t row_size(std::size_t dimensions) {
    return sizeof(RowHeader) + dimensions;
}

}  // namespace

VectorFile::VectorFile(const std::filesystem::path& path, ModelId model) : path_(path.string()) {
    if (std::error_code unknown; !std::filesystem::exists(path, unknown)) return;
    file_ = MappedFile(path);
    auto bytes = file_.bytes();
    const auto header = read_start<FileHeader>(bytes);
    if (header.checksum != checksum_of(bytes_of(header))) throw_damaged();
    if (header.layout != vector_layout || header.model != model) return;
    dimensions_ = header.dimensions;
    if (bytes.size() != sizeof header + header.rows * (sizeof(ThreadKey) + dimensions_ / 8 + row_size(dimensions_)))
        throw_damaged();
    keys_ = {reinterpret_cast<const ThreadKey*>(bytes.data() + sizeof header), header.rows};
    bytes.remove_prefix(sizeof header + keys_.size_bytes());
    sketches_ = bytes.substr(0, header.rows * dimensions_ / 8);
    rows_ = bytes.substr(sketches_.size());
}

void VectorFile::throw_damaged() const {
    throw Error(Fault::index_damaged, "the vectors in " + path_ + " are damaged");
}

std::optional<std::size_t> VectorFile::find(ThreadKey key) const {
    const auto found = std::ranges::lower_bound(keys_, key);
    if (found == keys_.end() || *found != key) return std::nullopt;
    return found - keys_.begin();
}

VectorRow VectorFile::row(std::size_t at) const {
    const auto bytes = rows_.substr(at * row_size(dimensions_), row_size(dimensions_));
    const auto header = read_start<RowHeader>(bytes);
    if (header.checksum != row_checksum(keys_[at], sketches_.substr(at * dimensions_ / 8, dimensions_ / 8), bytes))
        throw_damaged();
    return {keys_[at],
            header.fingerprint,
            header.gist_hash,
            {static_cast<float>(header.scale), bytes.substr(sizeof header)}};
}

std::vector<std::size_t> VectorFile::roughly_nearest(VectorView vector, std::size_t count) const {
    if (keys_.empty()) return {};
    const auto distances = sketch_distances(sketch_of(vector), sketches_);
    std::vector<std::size_t> rows_at(dimensions_ + 1);
    for (const auto distance : distances) ++rows_at[distance];
    std::size_t reach = 0;
    for (auto within = rows_at.front(); within < count && reach < dimensions_;) within += rows_at[++reach];
    std::vector<std::size_t> nearest;
    for (std::size_t at = 0; at < size(); ++at) {
        if (distances[at] <= reach) nearest.push_back(at);
    }
    return nearest;
}

void VectorFile::spell(std::span<const VectorRow> rows, ModelId model,
                       const std::function<void(std::string_view)>& write) {
    FileHeader header{
        .model = model, .dimensions = rows.empty() ? 0 : rows.front().vector.values.size(), .rows = rows.size()};
    header.checksum = checksum_of(bytes_of(header));
    write(bytes_of(header));
    for (const auto& row : rows) write(bytes_of(row.key));
    for (const auto& row : rows) write(sketch_of(row.vector));
    for (const auto& row : rows) {
        const RowHeader start{0, row.fingerprint, row.gist_hash, row.vector.scale};
        const auto bytes = std::string(bytes_of(start)).append(row.vector.values);
        write(bytes_of(row_checksum(row.key, sketch_of(row.vector), bytes)));
        write(std::string_view(bytes).substr(sizeof start.checksum));
    }
}

}  // namespace priorfix::embedding
