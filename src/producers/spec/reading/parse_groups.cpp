#include "producers/spec/reading/draft.hpp"
#include "producers/spec/reading/limits.hpp"
#include "svg/names.hpp"

#include <fmt/format.h>

#include <set>

namespace figrender::spec {
namespace {

constexpr const char* members_example = "write boxes: [a, b]";

struct GroupEntry {
    Group group;
    const Node* id = nullptr;
    const Node* members = nullptr;

    std::set<std::size_t> boxes; ///< Its own, and those of the groups that it lists.
    int height = 0;              ///< 1 more than that of those groups. 0 until it is resolved.
    bool is_being_resolved = false;
};

GroupEntry read_entry(const Fields& fields, std::size_t number, const Draft& draft) {
    GroupEntry entry{.id = fields.find("id"), .members = &fields.require("boxes", members_example)};
    entry.group.label = fields.text("label", draft.request);
    entry.group.style = fields.style(draft.spec);
    entry.group.name = entry.id ? as_string(*entry.id, "an id") : svg::numbered_name(number);
    if (as_list(*entry.members, "`boxes`", members_example).empty())
        reject(entry.members->position, "this group has no boxes", members_example);
    return entry;
}

/// Finds its boxes and its area. It may list a group that is written after it.
void resolve(GroupEntry& entry, std::vector<GroupEntry>& entries, const Draft& draft) {
    if (entry.height > 0)
        return;
    entry.is_being_resolved = true;
    int height = 1;
    for (const Node& member : entry.members->items) {
        const std::string id = as_string(member, "an id");
        const auto inner = std::ranges::find_if(
            entries, [&](const GroupEntry& each) { return each.id && each.group.name == id; });
        if (inner == entries.end() || draft.ids.contains(id)) {
            const EdgeEnd end = look_up(draft, id, member.position);
            if (end.is_group)
                reject(member.position, fmt::format("'{}' is a layer, which no group can hold", id),
                       "list its boxes");
            entry.boxes.insert(end.index);
            continue;
        }
        if (inner->is_being_resolved)
            reject(member.position, fmt::format("the group '{}' would hold itself", id),
                   "list a group only in the one that goes round it");
        resolve(*inner, entries, draft);
        entry.boxes.insert(inner->boxes.begin(), inner->boxes.end());
        height = std::max(height, inner->height + 1);
    }
    Area& area = entry.group.area = draft.spec.boxes[*entry.boxes.begin()].area;
    for (const std::size_t box : entry.boxes)
        area = area.joined(draft.spec.boxes[box].area);
    entry.height = height;
    entry.is_being_resolved = false;
}

/// It may have empty cells, but nothing else that is not a member.
void check_rectangle(const GroupEntry& entry, const Draft& draft) {
    const Spec& spec = draft.spec;
    const Area& area = entry.group.area;
    const Position position = entry.members->position;
    if (std::ranges::count_if(draft.layers, [&](Range rows) { return rows.overlaps(area.rows); }) >
        1)
        reject(position, "the boxes of this group are not in one layer",
               "put their rows in one layer, or make a group for each");
    for (std::size_t box = 0; box < spec.boxes.size(); ++box)
        if (area.overlaps(spec.boxes[box].area) && !entry.boxes.contains(box))
            reject(position,
                   fmt::format("the rectangle of this group takes in '{}', which is not one of its "
                               "boxes",
                               spec.boxes[box].id),
                   "add it to the group, or move the boxes in `rows`");
    if (spec.legend && area.overlaps(*spec.legend))
        reject(position, "the rectangle of this group takes in the legend",
               "move `legend` to another cell");
}

} // namespace

void read_groups(std::span<const Node> nodes, Draft& draft) {
    std::vector<GroupEntry> entries;
    for (const Node& node : nodes) {
        entries.push_back(
            read_entry(Fields(node, "group"), draft.layers.size() + entries.size() + 1, draft));
        enforce_limit(entries.size(), limits::groups, "groups", node.position);
    }
    for (GroupEntry& entry : entries) {
        resolve(entry, entries, draft);
        check_rectangle(entry, draft);
        const Area& area = entry.group.area;
        for (const GroupEntry& earlier : std::span(entries.data(), &entry))
            if (const Area& other = earlier.group.area;
                area.overlaps(other) && !area.encloses(other) && !other.encloses(area))
                reject(entry.members->position,
                       fmt::format("this group overlaps the one on line {}",
                                   earlier.members->position.line),
                       "two groups must be apart, or one inside the other");
    }
    for (const GroupEntry& entry : entries)
        enforce_limit(std::ranges::count_if(entries,
                                            [&](const GroupEntry& outer) {
                                                return outer.group.area.encloses(entry.group.area);
                                            }),
                      limits::nesting, "groups inside one another", entry.members->position);
    std::ranges::stable_sort(entries, std::greater(), [](const GroupEntry& entry) {
        return std::pair(entry.group.area.count(), entry.height);
    });
    std::vector<Group>& groups = draft.spec.groups;
    for (GroupEntry& entry : entries) {
        groups.push_back(std::move(entry.group));
        if (entry.id)
            claim(draft, groups.back().name, {.is_group = true, .index = groups.size() - 1},
                  entry.id->position);
    }
}

} // namespace figrender::spec
