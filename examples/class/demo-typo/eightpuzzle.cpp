// Not finished: so far it only tells whether a board can be solved.
#include <iostream>
#include <vector>

int main() {
    std::vector<char> tiles;
    for (int i = 0; i < 9; i++) std::cin >> tiles[i];
    int inversions = 0;
    for (int i = 0; i < 9; i++)
        for (int j = 0; j < i; j++) inversions += tiles[j] != 'x' && tiles[j] > tiles[i];
    std::cout << (inversions % 2 ? -1 : 0) << "\n";
}
