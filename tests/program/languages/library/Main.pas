{$mode objfpc}{$H+}{$C+}
uses cthreads, BaseUnix, Classes, DateUtils, Math, Sockets, SysUtils;

var
  word: string;
  a, b: longint;
  data: text;
  bytes: file of byte;
  lines: TStringList;
  found: TSearchRec;
  loopback: TInetSockAddr;

function add(unused: pointer): ptrint;
begin
  a := a + b;
  add := 0
end;

begin
  readln(word);
  a := 7;
  if (word = 'process') and (fpFork = 0) then halt;
  if word = 'file' then begin assign(data, 'out.txt'); rewrite(data) end;
  if word = 'network' then begin
    loopback.sin_family := AF_INET; loopback.sin_port := 0; loopback.sin_addr := StrToNetAddr('127.0.0.1');
    fpBind(fpSocket(AF_INET, SOCK_STREAM, 0), @loopback, sizeof(loopback))
  end;
  if word = 'library' then begin
    assign(data, 'data.txt'); reset(data); read(data, a, b);
    assign(bytes, 'data.txt'); reset(bytes); { for reading and writing }
    lines := TStringList.Create; lines.LoadFromFile('data.txt');
    assert((filesize(bytes) = 6) and (lines.Count = 1) and (FindFirst('*.txt', faAnyFile, found) = 0));
    randomize; sleep(1);
    assert((YearOf(Now) > 2000) and (GetTickCount64 > 0) and (GetFPCHeapStatus.CurrHeapUsed > 0));
    WaitForThreadTerminate(BeginThread(@add), 0)
  end;
  writeln(a)
end.
