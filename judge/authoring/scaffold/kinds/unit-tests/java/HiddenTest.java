import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class HiddenTest {
    @Test
    void zero() {
        assertEquals(0, Digits.digitSum(0));
    }

    @Test
    void negative() {
        assertEquals(9, Digits.digitSum(-45));
    }
}
