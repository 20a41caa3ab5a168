/* Runs inside the sandbox: writes what judge/grade/bindings/marks.py reads. Any standard must take it. */
extern int judge_marked_say(int, const char *, ...) __asm__("dprintf");
__attribute__((unused)) static void judge_marked_end(const int *judge_unused) {
    (void)judge_unused;
    judge_marked_say(2, "@MARK@E\n");
}
__attribute__((unused)) static int judge_marked_is_early(void) {
    static int judge_left = 30000;
    return judge_left && judge_left--;
}
#ifdef JUDGE_PRINTS
__attribute__((unused, format(printf, 1, 2))) static int judge_marked_printf(const char *judge_form, ...) {
    __builtin_va_list judge_values;
    int judge_count;
    __builtin_va_start(judge_values, judge_form);
    __builtin_printf("@MARK@<");
    judge_count = __builtin_vprintf(judge_form, judge_values);
    __builtin_printf("@MARK@>");
    __builtin_va_end(judge_values);
    return judge_count;
}
__attribute__((unused)) static int judge_marked_puts(const char *judge_text) {
    return judge_marked_printf("%s\n", judge_text);
}
__attribute__((unused)) static int judge_marked_putchar(int judge_one) {
    return judge_marked_printf("%c", judge_one);
}
#endif
#ifdef JUDGE_STREAMS
#include <iostream>
/* For one statement, it stands for cout. */
struct judge_marked_cout : std::streambuf {
    std::ostream judge_out;
    judge_marked_cout() : judge_out(this) { judge_format(std::cout, judge_out); }
    ~judge_marked_cout() { judge_format(judge_out, std::cout); }
    static void judge_format(std::ostream &from, std::ostream &to) {
        to.flags(from.flags()), to.precision(from.precision()), to.width(from.width()), to.fill(from.fill());
        if (to.getloc() != from.getloc()) to.imbue(from.getloc());
    }
    std::ostream &judge_stream() { return judge_out; }
    std::streamsize xsputn(const char *text, std::streamsize count) {
        std::streambuf *to = std::cout.rdbuf();
        if (!to) return count;
        to->sputn("@MARK@<", sizeof "@MARK@");
        to->sputn(text, count);
        to->sputn("@MARK@>", sizeof "@MARK@");
        return count;
    }
    int overflow(int one) {
        char text = (char)one;
        return xsputn(&text, 1), 0;
    }
    int sync() { return std::cout.flush(), 0; }
};
#endif
