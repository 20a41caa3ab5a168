import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SamplesTest {
    @Test
    void example() {
        assertEquals(6, Digits.digitSum(123));
    }
}
