#include "project/setting.hpp"

#include "base/containers.hpp"
#include "base/file_system.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"
#include "project/config.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

std::string hint_for(const std::string& key, const std::vector<std::string>& known) {
    if (std::count(top_level_keys.begin(), top_level_keys.end(), key) > 0)
        return "this key belongs at the top of the file, above the first [table]";
    if (std::count(plantuml_keys.begin(), plantuml_keys.end(), key) > 0)
        return "this key belongs under [plantuml]";
    return suggest(key, known);
}

} // namespace

Location location_of(const toml::source_region& region) {
    return {std::string(config_file_name), static_cast<int>(region.begin.line),
            static_cast<int>(region.begin.column)};
}

void Setting::reject(const std::string& problem, std::string hint) const {
    throw InputError(location(), fmt::format("`{}` {}", key_, problem), std::move(hint));
}

std::string Setting::string() const {
    if (!node_->is_string())
        reject("must be a string", "put the value in double quotes");
    if (node_->as_string()->get().find('\0') != std::string::npos)
        reject("has a NUL character");
    return node_->as_string()->get();
}

std::string Setting::choice(const std::vector<std::string>& choices) const {
    std::string value = string();
    if (std::ranges::count(choices, value) == 0)
        reject("cannot be " + quote_string(value), suggest(value, choices));
    return value;
}

bool Setting::flag() const {
    if (!node_->is_boolean())
        reject("must be true or false", "write it without quotes");
    return node_->as_boolean()->get();
}

int Setting::seconds() const {
    constexpr int day = 24 * 60 * 60;
    const auto value = node_->is_number() ? node_->value<int>() : std::nullopt;
    if (!value || *value < 1 || *value > day)
        reject(fmt::format("must be a whole number of seconds from 1 to {}", day));
    return *value;
}

std::string Setting::date() const {
    const toml::node* node = node_;
    toml::table unquoted;
    try {
        if (node->is_string())
            node = (unquoted = toml::parse("date = " + string())).get("date");
    } catch (const toml::parse_error&) {
        // Still a string, which is rejected below.
    }
    if (!node->is_date())
        reject("must be a date", "write it as \"2026-10-01\"");
    const toml::date date = node->as_date()->get();
    return fmt::format("{:04}-{:02}-{:02}", date.year, date.month, date.day);
}

std::string Setting::path() const {
    const fs::path path = fs::path(replace_all(string(), "\\", "/")).lexically_normal();
    if (path.empty() || path.is_absolute() || *path.begin() == "..")
        reject("must be a path inside the project", "write it relative to figrender.toml");
    return std::string(trim(path.string(), "/"));
}

std::vector<std::string> Setting::paths() const {
    return transformed(items(), &Setting::path);
}

std::vector<Setting> Setting::items(const std::string& hint) const {
    if (!node_->is_array())
        reject("must be a list", hint);
    std::vector<Setting> items;
    for (const toml::node& item : *node_->as_array())
        items.emplace_back(item, key_);
    return items;
}

std::vector<std::pair<std::string, Setting>>
Setting::by_language(const std::vector<std::string>& languages) const {
    std::vector<std::pair<std::string, Setting>> found;
    for (const auto& [tag, value] : entries()) {
        const auto language = listed_language(languages, tag);
        if (!language)
            value.reject("is not one of `languages`", suggest(tag, languages));
        found.emplace_back(*language, value);
    }
    return found;
}

std::map<std::string, Setting> Setting::entries(const std::vector<std::string>& known) const {
    if (!node_->is_table())
        reject("must be a table", fmt::format("write [{}] on a line above its keys", key_));
    std::map<std::string, Setting> entries;
    for (const auto& [key, value] : *node_->as_table()) {
        const std::string name(key.str());
        const std::string dotted = key_.empty() ? name : key_ + '.' + name;
        if (!known.empty() && std::ranges::count(known, name) == 0)
            throw InputError(location_of(key.source()), "unknown key `" + dotted + "`",
                             hint_for(name, known));
        entries.emplace(name, Setting(value, dotted));
    }
    return entries;
}

} // namespace figrender
