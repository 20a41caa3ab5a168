"""What the sanitizers and the C++ library say of a crash, in plain words. The first that matches is taken."""

from judge.program.diagnosis.causes import Causes
from judge.support.messages import Message

_CONTAINER = r"std::(?:(?:__)?(?:debug|cxx11)::)?(?:basic_(?=string))?(\w+)<"
_MEMBER = r">::\s*(top|front|back|pop\w*)\(\)"
_NEGATIVE = r"1844674\d{13}"  # as a size_t
_UNSET = "(?:-16843010|-72340172838076674)"  # the pattern that fills a variable until it has a value
_OUT_OF_BOUNDS = r"out-of-bounds\s+index\s+"
_NULL = Message("a null pointer is used")
_NEGATIVE_INDEX = Message("index {} is negative")

CAUSES: Causes = (
    (rf"index\s+{_UNSET}\b", Message("a variable is used as an index before it has a value")),
    (r"runtime error: index (-\d+) out of bounds", _NEGATIVE_INDEX),
    (
        r"runtime error: index (\d+) out of bounds for type '[^'\[\n]*\[(\d+)\]",
        Message("index {} is past the end of an array of {}"),
    ),
    (r"runtime error: index (\d+) out of bounds", Message("index {} is past the end of an array")),
    (r"runtime error: division by zero", Message("division by zero")),
    (r"runtime error: division of ", Message("the result of a division is too large for its type")),
    (r"runtime error: .*null pointer", _NULL),
    (r"runtime error: execution reached the end", Message("this function ends without returning a value")),
    (
        r"runtime error: variable length array bound",
        Message("an array's size is negative or has no value yet"),
    ),
    (rf"{_OUT_OF_BOUNDS}(-\d+)", _NEGATIVE_INDEX),
    (
        rf"{_OUT_OF_BOUNDS}(\d+),\s+but\s+container\s+only\s+holds\s+(\d+)"
        r"[\s\S]*type = std::(?:(?:__)?debug::)?vector",
        Message("index {} is past the end of a vector of {}"),
    ),
    (
        rf"{_OUT_OF_BOUNDS}(\d+),\s+but\s+container\s+only\s+holds\s+(\d+)",
        Message("index {} is past the end of a container of {}"),
    ),
    (
        rf"what\(\): .*\(which is {_NEGATIVE}\)",
        Message("a position is negative, or is `npos` from a failed `find`"),
    ),
    (
        r"what\(\): +vector::.*\(which is (\d+)\).*\(which is (\d+)\)",
        Message("index {} is past the end of a vector of {}"),
    ),
    (
        r"what\(\): +basic_string.*\(which is (\d+)\).*\(which is (\d+)\)",
        Message("position {} is past the end of a string of {}"),
    ),
    (
        r"what\(\): .*\(which is (\d+)\).*\(which is (\d+)\)",
        Message("index {} is past the end of a container of {}"),
    ),
    (r"Assertion '__pos <=? (?:this->)?size\(\)'", Message("an index is outside the string")),
    (
        rf"\A(?=[\s\S]*(?:empty\s+container|!(?:this->)?empty\(\)))(?=[\s\S]*?{_MEMBER})[\s\S]*?{_CONTAINER}",
        Message("{}() of an empty {}"),
    ),
    (
        r"what\(\): +(?:unordered_map|map|_Map_base)::at",
        Message("`at` is given a key that is not in the map"),
    ),
    (r"invalid_argument'\n +what\(\): +(sto\w+)", Message("`{}` is given text that is not a number")),
    (r"out_of_range'\n +what\(\): +(sto\w+)", Message("`{}` is given a number that is too large for it")),
    (r"length_error'|bad_array_new_length'", Message("a size is negative or far too large")),
    (r"what\(\): +basic_string.* null", Message("a string is made from a null pointer or from 0")),
    (
        r"attempt\s+to\s+dereference\s+a\s+past-the-end",
        Message("an iterator at `end()` is used, where there is no element"),
    ),
    (
        r"Error: attempt\s+to[^.]*singular",
        Message("an iterator is used that is no longer valid, as after `erase` or `push_back`"),
    ),
    (
        r"Error: attempt\s+to\s+(?:increment|decrement|advance|retreat|subscript)",
        Message("an iterator is moved outside its container"),
    ),
    (r"Error: attempt\s+to\s+erase", Message("`erase` is given a position where there is no element")),
    (r"Error: [^.]*empty\s+container", Message("an element is taken from an empty container")),
    (
        r"Error: comparison\s+doesn't\s+meet",
        Message("the comparison must be false for equal elements: use `<`, not `<=`"),
    ),
    (r"Error: [^.]*valid\s+iterator\s+range", Message("the two iterators do not make a range")),
    (r"AddressSanitizer: leak", Message("memory that is allocated here is never freed")),
    (r"AddressSanitizer: attempting double-free", Message("the same memory is freed a second time")),
    (
        r"AddressSanitizer: attempting free on",
        Message("memory is freed that did not come from `malloc` or `new`"),
    ),
    (r"AddressSanitizer: heap-use-after-free", Message("memory is used after it was freed")),
    (r"AddressSanitizer: stack-use-after", Message("a local variable is used after its block has ended")),
    (r"AddressSanitizer: heap-buffer-overflow", Message("this goes outside the memory that was allocated")),
    (
        r"AddressSanitizer: [\w-]*-buffer-(?:over|under)flow",
        Message("this goes outside an array or variable"),
    ),
    (r"AddressSanitizer: negative-size-param", Message("a size is negative or far too large")),
    (r"AddressSanitizer: SEGV on unknown address 0x0+ (?![\s\S]*high value address)", _NULL),
    (
        r"AddressSanitizer: SEGV on unknown address 0x0{6}[4-9a-f]\w{5} .*\n.*WRITE",
        Message("this writes to memory that cannot be changed, such as a string literal"),
    ),
    (
        r"AddressSanitizer: SEGV on unknown address 0x0{9}\w{3} (?![\s\S]*high value address)",
        Message("a null pointer is used, or a number is used as a pointer"),
    ),
    (r"AddressSanitizer: SEGV", Message("a pointer is used that points to no valid memory")),
)
