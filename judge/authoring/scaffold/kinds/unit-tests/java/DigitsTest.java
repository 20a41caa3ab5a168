import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class DigitsTest {
    @Test
    void example() {
        assertEquals(6, Digits.digitSum(123));
    }

    @Test
    void zero() {
        assertEquals(0, Digits.digitSum(0));
    }

    @Test
    void negative() {
        assertEquals(9, Digits.digitSum(-45));
    }
}
