#include <algorithm>
#include <iostream>
#include <string>

struct Overran {};

// A full stop lies past each end of the hand, so that a sort which runs off is caught in time.
bool below(char a, char b) {
    if (a == '.' || b == '.') throw Overran{};
    const std::string shapes = "RPS";
    return (shapes.find(a) + 1) % 3 == shapes.find(b);
}

int main(int, char** arguments) {
    const bool stable = std::string(arguments[1]) == "stable_sort";
    for (std::string hand; std::getline(std::cin, hand);) {
        std::string cards = "." + hand + ".";
        try {
            if (stable) std::stable_sort(cards.begin() + 1, cards.end() - 1, below);
            else std::sort(cards.begin() + 1, cards.end() - 1, below);
            std::cout << cards.substr(1, hand.size()) << "\n";
        } catch (Overran) {
            std::cout << "overran\n";
        }
    }
}
