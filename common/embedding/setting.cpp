#include "common/embedding/setting.hpp"

#include <charconv>

#include "common/json/writer.hpp"

namespace priorfix::embedding {

std::filesystem::path vector_folder(const std::string& index) {
    return std::filesystem::path(index) / "vectors";
}

std::filesystem::path setting_path(const std::string& index) {
    return vector_folder(index) / "model.json";
}

std::filesystem::path vector_path(const std::string& index) {
    return vector_folder(index) / "threads.bin";
}

std::optional<Setting> Setting::of(const std::string& index) {
    if (std::error_code unknown; !std::filesystem::exists(setting_path(index), unknown)) return std::nullopt;
    try {
        const json::Document document(std::string(MappedFile(setting_path(index)).bytes()));
        Setting setting{json::text(document.root(), "name"), json::text(document.root(), "folder")};
        const auto id = json::text(document.root(), "id");
        std::from_chars(id.data(), id.data() + id.size(), setting.id);
        if (setting.id != 0 && !setting.folder.empty()) return setting;
    } catch (const json::SyntaxError&) {  // NOLINT(bugprone-empty-catch): it is damaged as well.
    }
    throw Error(Fault::index_damaged, setting_path(index).string() + " is damaged");
}

std::string Setting::to_json() const {
    json::Writer out;
    out.object([&] { out.field_if_set("name", name).field("folder", folder).field("id", std::to_string(id)); });
    return out.str() + '\n';
}

ModelFiles Setting::model_files() const {
    if (std::error_code unknown; !std::filesystem::exists(folder, unknown))
        throw Error(Fault::not_found, "the model at " + folder + " is missing");
    ModelFiles files(folder);
    if (files.id() != id) throw Error(Fault::bad_input, "the model at " + folder + " has changed");
    return files;
}

}  // namespace priorfix::embedding
