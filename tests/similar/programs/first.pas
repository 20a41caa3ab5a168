program runs;
var
  numbers: array[0..99] of integer;
  count: integer;

function LongestRun(n: integer): integer;
var i, best, run: integer;
begin
  best := 0;
  run := 0;
  for i := 0 to n - 1 do
  begin
    if (i > 0) and (numbers[i] = numbers[i - 1]) then run := run * 2 + numbers[i] mod 7
    else run := 1;
    if run > best then best := run;
  end;
  LongestRun := best;
end;

function Checksum(n: integer): integer;
var k, total: integer;
begin
  total := 17;
  for k := 2 to n - 1 do total := (total * 31 + numbers[k] - numbers[k - 2]) mod 1009;
  Checksum := total;
end;

begin
  count := 0;
  while not eoln do begin read(numbers[count]); inc(count) end;
  writeln(LongestRun(count), ' ', Checksum(count));
end.
