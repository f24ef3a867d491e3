#include "politics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>
#include <set>
#include <string_view>
#include <unordered_set>

#include "mapbake/core/text.hpp"
#include "mapbake/model/geometry.hpp"
#include "random.hpp"

namespace mapbake::generator {
namespace {

/// Makes up words. Each of three accents has its own sounds, so that neighbouring names seem related.
class Namer {
public:
    explicit Namer(Random& random) : random_(random) {}

    std::string name(int accent, int syllables) {
        static const std::array onsets{split("b,br,d,f,g,gr,h,k,l,m,n,r,s,sk,st,t,th,v,w", ','),
                                       split("c,c,d,f,l,l,m,n,p,qu,r,s,t,v,z,,", ','),
                                       split("b,ch,h,j,k,kh,m,n,r,s,sh,t,y,z,d", ',')};
        static const std::array vowels{split("a,a,e,e,i,o,o,u,y,ei,\xE5,\xF6", ','),
                                       split("a,a,a,e,e,i,i,o,o,u,ia,\xE9", ','), split("a,a,a,i,i,u,u,o,e,ai", ',')};
        static const std::array endings{split("rk,nd,lm,rn,sk,ld,ng,rth,m,gard,mark,vik,holt", ','),
                                        split("ria,nia,na,ssa,nte,ra,lia,ne,ro,via,nza", ','),
                                        split("n,r,sh,m,stan,ra,bad,zar,kai,ng,t", ',')};
        const std::size_t index = accent % onsets.size();
        for (int attempt = 0;; ++attempt) {
            std::string word;
            for (int i = 0; i < syllables + attempt / 8; ++i) {
                word += random_.pick(onsets.at(index));
                word += random_.pick(vowels.at(index));
            }
            word += random_.pick(endings.at(index));
            word.replace(0, 1, to_upper(word.substr(0, 1)));
            if (word[0] >= 'A' && word[0] <= 'Z' && used_.insert(word).second) return word;
        }
    }

    /// Three capitals, from `name` if they are free.
    std::string tag(const std::string& name) {
        std::string tag = to_upper(name.substr(0, 3));
        const auto is_usable = [&] {
            return tag.size() == 3 && tag != "XXX" &&
                   tag.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string::npos;
        };
        while (!is_usable() || !used_.insert(tag).second) {
            tag.resize(3);
            tag[random_.below(3)] = static_cast<char>('A' + random_.below(26));
        }
        return tag;
    }

private:
    Random& random_;
    std::unordered_set<std::string> used_;
};

class Historian {
public:
    Historian(const Geography& geography, const Recipe& recipe)
        : places_(geography.places), random_(recipe.seed + 1000), namer_(random_) {
        for (int id = 1; id < static_cast<int>(places_.size()); ++id) {
            if (places_[id].kind == Kind::land) land_.push_back(id);
        }
    }

    Politics write_history() {
        form_peoples();
        politics_.countries = divide(std::min<std::size_t>(land_.size() / 11, most_countries), -0.12, 4);
        name_everything();
        run_centuries();
        return std::move(politics_);
    }

    Politics write_present(int countries) {
        form_peoples();
        politics_.countries.of.assign(places_.size(), nobody);
        if (countries > 0) politics_.countries = divide(countries - 1, -9, 2.2, 3);
        name_everything();
        return std::move(politics_);
    }

private:
    void form_peoples() {
        politics_.cultures = divide(land_.size() / 40, -9, 1.5);
        politics_.religions = divide(std::min<std::size_t>(land_.size() / 90, 30), -9, 1.5);
        politics_.regions = divide(land_.size() / 35, -9, 1);
    }

    void name_everything() {
        for (Group& country : politics_.countries.groups) country.key = namer_.tag(country.name);
        form_areas();
        politics_.names.resize(places_.size());
        for (std::size_t id = 1; id < places_.size(); ++id) {
            const std::string word = namer_.name(std::max(politics_.cultures.of[id], 0), 1 + random_.below(2));
            politics_.names[id] =
                std::array{word, word + " Sea", (places_[id].is_river ? "River " : "Lake ") + word, word + " Waste"}.at(
                    static_cast<std::size_t>(places_[id].kind));
        }
    }

    /// Of so many provinces at random, the farthest from the other capitals.
    int pick_capital(const std::set<int>& capitals, int candidates) {
        int best = random_.pick(land_);
        if (candidates == 1) return best;
        const auto room = [&](int id) {
            std::int64_t least = INT64_MAX;
            for (const int other : capitals) {
                const Point step{places_[id].x - places_[other].x, places_[id].y - places_[other].y};
                least = std::min(least, dot(step, step));
            }
            return least;
        };
        std::int64_t most = room(best);
        for (int i = 1; i < candidates; ++i) {
            const int other = random_.pick(land_);
            const std::int64_t its_room = room(other);
            if (its_room > most) best = other;
            most = std::max(most, its_room);
        }
        return best;
    }

    Group new_group(int accent, std::string_view suffix = "") {
        // Steps of the golden angle keep the hues far apart.
        hue_ += 0.381966;
        const std::string name = namer_.name(accent, 1 + random_.below(2));
        std::string key = to_lower(name);
        std::ranges::replace_if(
            key, [](char c) { return c < 'a' || c > 'z'; }, '_');
        const double saturation = 0.36 + 0.3 * random_.fraction();
        // Greens and purples glare at a brightness that suits reds and yellows.
        const double turn = hue_ - std::floor(hue_);
        const double brightest = turn > 0.2 && turn < 0.92 ? 0.74 : 0.92;
        return {key.append(suffix), name, rgb_from_hsv(hue_, saturation, brightest - 0.24 * random_.fraction())};
    }

    /// Groups that spread from random provinces over land of some wealth, the strongest `inequality` times as fast.
    Division divide(std::size_t count, double least_wealth, double inequality, int candidates = 1) {
        Division division{.of = std::vector<int>(places_.size(), nobody)};
        using Claim = std::tuple<double, int, int>;  // when, province, group
        std::priority_queue<Claim, std::vector<Claim>, std::greater<>> claims;
        std::vector<double> slowness;
        std::set<int> capitals;
        for (std::size_t attempt = 0; !land_.empty() && attempt < 20 * count + 20 && slowness.size() <= count;
             ++attempt) {
            const int capital = pick_capital(capitals, candidates);
            if (places_[capital].wealth < least_wealth || !capitals.insert(capital).second) continue;
            claims.emplace(0, capital, slowness.size());
            slowness.push_back(1 + (inequality - 1) * random_.fraction());
            division.groups.push_back(new_group(politics_.cultures.of.empty()
                                                    ? static_cast<int>(slowness.size()) - 1
                                                    : std::max(politics_.cultures.of[capital], 0)));
        }
        while (!claims.empty()) {
            const auto [time, id, group] = claims.top();
            claims.pop();
            if (division.of[id] != nobody) continue;
            division.of[id] = group;
            const double delay = slowness[group] * (places_[id].kind == Kind::land ? 1 : 6);
            const std::vector<float>& tolls = places_[id].tolls;
            for (std::size_t i = 0; i < places_[id].neighbours.size(); ++i) {
                const int other = places_[id].neighbours[i];
                const bool is_closed =
                    places_[other].wealth < least_wealth || (tolls.empty() && places_[other].kind == Kind::lake);
                if (is_closed || division.of[other] != nobody) continue;
                claims.emplace(time + delay * (0.6 + 0.8 * random_.fraction()) * (tolls.empty() ? 1 : tolls[i]), other,
                               group);
            }
        }
        for (std::size_t id = 0; id < places_.size(); ++id) {
            if (places_[id].kind != Kind::land) division.of[id] = nobody;
        }
        return division;
    }

    void form_areas() {
        Division& areas = politics_.areas;
        areas.of.assign(places_.size(), nobody);
        for (const int id : land_) {
            const int region = politics_.regions.of[id];
            if (areas.of[id] != nobody || region == nobody) continue;
            areas.of[id] = static_cast<int>(areas.groups.size());
            areas.groups.push_back(new_group(std::max(politics_.cultures.of[id], 0), "_area"));
            for (const int other : places_[id].neighbours) {
                if (areas.of[other] == nobody && politics_.regions.of[other] == region) areas.of[other] = areas.of[id];
            }
        }
    }

    /// The larger country usually wins, and unowned land goes to whoever reaches it.
    void run_centuries() {
        constexpr int first_year = 1400;
        constexpr int years = 420;
        politics_.changes.resize(places_.size());
        std::vector<int> owners = politics_.countries.of;
        std::vector<int> sizes(politics_.countries.groups.size());
        for (const int id : land_) {
            if (owners[id] != nobody) ++sizes[owners[id]];
        }
        const std::size_t wars = 3 * land_.size();
        for (std::size_t war = 0; war < wars; ++war) {
            const int from = random_.pick(land_);
            const int winner = owners[from];
            const int year = first_year + static_cast<int>(war * years / wars);
            const Date peace{year, 7 + random_.below(6), 1 + random_.below(28)};
            for (const int id : places_[from].neighbours) {
                const int loser = owners[id];
                auto& changes = politics_.changes[id];
                if (winner == nobody || loser == winner || places_[id].kind != Kind::land) continue;
                if (!changes.empty() && changes.back().date.year + 20 > year) continue;
                if (loser == nobody ? year < 1500 : sizes[winner] < sizes[loser] || random_.below(3) != 0) continue;
                if (loser != nobody) changes.push_back({{year - 2, peace.month - 6, peace.day}, winner, true});
                if (loser != nobody) --sizes[loser];
                changes.push_back({peace, winner});
                owners[id] = winner;
                ++sizes[winner];
            }
        }
    }

    const std::vector<Place>& places_;
    Random random_;
    Namer namer_;
    std::vector<int> land_;
    double hue_ = 0;
    Politics politics_;
};

}  // namespace

Politics make_politics(const Geography& geography, const Recipe& recipe) {
    return Historian(geography, recipe).write_history();
}

Politics make_present_politics(const Geography& geography, const Recipe& recipe) {
    return Historian(geography, recipe).write_present(recipe.countries);
}

}  // namespace mapbake::generator
