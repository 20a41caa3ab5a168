#include <fstream>
#include <iostream>
#include <string>
using namespace std;

int main(int argc, char *argv[]) {
    ifstream in("marks.txt");
    string names[100];
    int marks[100], n = 0;
    while (in >> names[n] >> marks[n])
        if (marks[n] >= stoi(argv[1])) n++;
    // bubble sort
    for (int i = 0; i < n; i++)
        for (int j = 0; j + 1 < n; j++)
            if (marks[j] < marks[j + 1]) {
                swap(marks[j], marks[j + 1]);
                swap(names[j], names[j + 1]);
            }
    ofstream out("passed.txt");
    for (int i = 0; i < n; i++) out << names[i] << endl;
    cout << n << endl;
}
