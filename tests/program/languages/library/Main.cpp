#include <arpa/inet.h>
#include <cassert>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
#include <random>
#include <thread>
#include <unistd.h>

int library() {
    int a, b;
    std::fstream data("data.txt");
    data >> a >> b;
    assert(std::filesystem::file_size("data.txt") == 6 && std::filesystem::canonical("data.txt").is_absolute());
    assert(std::filesystem::directory_iterator(".") != std::filesystem::directory_iterator());
    assert(char(EOF) == EOF);
    std::cout.imbue(std::locale(""));
    std::random_device()();
    auto before = std::chrono::steady_clock::now();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    assert(std::chrono::steady_clock::now() > before && std::thread::hardware_concurrency() > 0);
    return std::async(std::launch::async, [=] { return a + b; }).get();
}

int main() {
    std::string word;
    std::cin >> word;
    sockaddr_in loopback{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    if (word == "process" && fork() == 0) return 0;
    if (word == "file") std::filesystem::create_directory("out");
    if (word == "network") bind(socket(AF_INET, SOCK_DGRAM, 0), (sockaddr *)&loopback, sizeof loopback);
    std::cout << (word == "library" ? library() : 7) << std::endl;
}
