PROGRAM Homework;
VAR data: ARRAY[0..99] OF INTEGER; size: INTEGER;
FUNCTION digest(m: INTEGER): INTEGER;
VAR p, acc, spare: INTEGER;
BEGIN
    acc := 17; { a prime }
    spare := 3;
    p := 2;
    WHILE p <= m - 1 DO BEGIN acc := (acc * 31 + data[p] - data[p - 2]) MOD 1009; p := p + 1 END;
    digest := acc
END;
FUNCTION never_called(a: INTEGER): INTEGER;
BEGIN never_called := a * a END;
FUNCTION streak(m: INTEGER): INTEGER;
VAR j, top, now: INTEGER;
BEGIN
    top := 0; now := 0; (* start *)
    j := 0;
    WHILE j <= m - 1 DO BEGIN
        IF (j > 0) AND (data[j] = data[j - 1]) THEN BEGIN now := now * 2 + data[j] MOD 7 END ELSE now := 1;
        IF now > top THEN top := now;
        Inc(j)
    END;
    streak := top
END;
BEGIN
    size := 0;
    WHILE NOT Eoln DO BEGIN Read(data[size]); size := size + 1 END;
    WriteLn(streak(size), ' ', digest(size))
END.
