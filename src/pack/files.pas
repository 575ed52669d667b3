// ---- Puts the game's files in place, and takes them away. files.nsh does the same, and describes the journals. ----

const
  ListName = GameId + '.files';
  Work = GameId + '.setup';
  Unknown = '?';

type
  THashInfo = record
    Size, A, B, C, D: Integer;
  end;

var
  // The old list, as lines of F or D and a path. The sorted copy has a table of hashes beside it.
  OldLines, OldSorted, OldHashes: TStringList;
  OldPublisher: String;
  OldTime: TFileTime;
  OutSteps, InSteps: TStringList;
  // The last file that was set aside for the player.
  Kept: String;

function MsiGetFileHash(Path: String; Options: Cardinal; var Info: THashInfo): Cardinal;
  external 'MsiGetFileHashW@msi.dll stdcall';

function GetFileAttributes(Path: String): Cardinal;
  external 'GetFileAttributesW@kernel32.dll stdcall';

function PathMatchSpec(Path, Patterns: String): Integer;
  external 'PathMatchSpecW@shlwapi.dll stdcall';

// The MD5 of a file, or nothing if it cannot be read.
function HashOf(Path: String): String;
var
  Info: THashInfo;
begin
  Result := '';
  Info.Size := 20;
  if MsiGetFileHash(Path, 0, Info) = 0 then
    Result := Format('%d,%d,%d,%d', [Info.A, Info.B, Info.C, Info.D]);
end;

function TimeOf(Path: String): TFileTime;
var
  Found: TFindRec;
begin
  if FindFirst(Path, Found) then
    FindClose(Found);
  Result := Found.LastWriteTime;
end;

// ---- Lists and journals, which are UTF-16 ----

function ReadLines(Path: String): TStringList;
var
  Stream: TFileStream;
  Text: String;
begin
  Result := TStringList.Create;
  if not FileExists(Path) then
    Exit;
  Stream := TFileStream.Create(Path, fmOpenRead or fmShareDenyNone);
  try
    SetLength(Text, Stream.Size div 2);
    Stream.ReadBuffer(Text, 2 * Length(Text));
  finally
    Stream.Free;
  end;
  Result.Text := Text;
end;

procedure WriteLines(Lines: TStringList; Path: String);
var
  Stream: TFileStream;
  Text: String;
begin
  Text := Lines.Text;
  Stream := TFileStream.Create(Path, fmCreate);
  try
    Stream.WriteBuffer(Text, 2 * Length(Text));
  finally
    Stream.Free;
  end;
end;

function AfterKind(Line: String): String;
begin
  Result := Copy(Line, 2, Length(Line));
end;

procedure ReadOldList(Folder: String);
var
  Lines: TStringList;
  Index: Integer;
  Hash: String;
begin
  Lines := ReadLines(Folder + '\' + ListName);
  OldTime := TimeOf(Folder + '\' + ListName);
  OldLines := TStringList.Create;
  OldHashes := TStringList.Create;
  OldSorted := TStringList.Create;
  OldSorted.Sorted := True;
  OldPublisher := '';
  Hash := Unknown;
  for Index := 0 to Lines.Count - 1 do
    case Copy(Lines[Index], 1, 1) of
      'P': OldPublisher := AfterKind(Lines[Index]);
      'H': Hash := 'H' + AfterKind(Lines[Index]);
      'F', 'D':
        if OldSorted.IndexOf(Lines[Index]) < 0 then begin
          OldLines.Add(Lines[Index]);
          OldHashes.Insert(OldSorted.Add(Lines[Index]), Hash);
          Hash := Unknown;
        end;
    end;
  Lines.Free;
end;

// The line of the old list's hash for a line of it, or nothing. Each is given once, so that the stale ones are left.
function TakeRecorded(Line: String): String;
var
  Index: Integer;
begin
  Result := '';
  if OldSorted.Find(Line, Index) then begin
    Result := OldHashes[Index];
    OldHashes[Index] := '';
  end;
end;

// An installer that recorded no hashes gave its list and all of its files one and the same time.
function IsUnchanged(Path, Hash, Recorded: String): Boolean;
var
  Time: TFileTime;
begin
  Result := (Hash <> '') and ('H' + Hash = Recorded);
  if (Recorded = Unknown) and (OldLines.Count > 0) then begin
    Time := TimeOf(Path);
    Result := (Time.dwLowDateTime = OldTime.dwLowDateTime) and (Time.dwHighDateTime = OldTime.dwHighDateTime);
  end;
end;

// ---- Changing the folder ----

// RemoveDir leaves a folder that holds anything, but would remove a link that the player has made to one.
procedure RemoveFolder(Path: String);
begin
  if GetFileAttributes(Path) and FILE_ATTRIBUTE_REPARSE_POINT = 0 then
    RemoveDir(Path);
end;

// A free name beside a file, for the player's copy of it.
function NameKept(Folder, Name: String): String;
var
  Number: Integer;
begin
  Result := Name + '.kept';
  Number := 1;
  while FileOrDirExists(Folder + '\' + Result) do begin
    Number := Number + 1;
    Result := Name + '.kept-' + IntToStr(Number);
  end;
  Kept := Folder + '\' + Result;
  Log('The earlier ' + Name + ' is kept as ' + Result);
end;

// Sets aside whatever has taken a name, or the name of one of its folders.
procedure MakeWay(Folder, Name: String);
var
  Taken: String;
begin
  Taken := Name;
  while (Taken <> '') and not FileOrDirExists(Folder + '\' + Taken) do
    Taken := ExtractFileDir(Taken);
  if (Taken = Name) or FileExists(Folder + '\' + Taken) then
    RenameFile(Folder + '\' + Taken, Folder + '\' + NameKept(Folder, Taken));
end;

// Never moves a file over another.
function MoveFile(Folder, Source, Target: String): Boolean;
begin
  ForceDirectories(ExtractFileDir(Folder + '\' + Target));
  Result := RenameFile(Folder + '\' + Source, Folder + '\' + Target);
end;

// Takes a new file back, unless the player has changed it.
function TakeBack(Folder, Source, Target, Note: String): Boolean;
var
  Hash: String;
begin
  Result := True;
  if FileExists(Folder + '\' + Target) then
    Exit;
  Hash := HashOf(Folder + '\' + Source);
  if (Note = '') or (Note = 'H' + Hash) then Result := MoveFile(Folder, Source, Target)
  else Result := Hash <> '';
end;

function PutBack(Folder, Source, Target, Note: String): Boolean;
begin
  Result := True;
  if (Note = 'S') and FileExists(Folder + '\' + Target) then
    Exit;
  MakeWay(Folder, Target);
  Result := MoveFile(Folder, Source, Target);
end;

procedure RunJournal(Folder, Name: String; IsUndo: Boolean);
var
  Steps: TStringList;
  Index: Integer;
  Source, Target: String;
  IsDone: Boolean;
begin
  Steps := ReadLines(Folder + '\' + Work + '\' + Name);
  for Index := 0 to Steps.Count div 3 - 1 do begin
    Source := Steps[3 * Index + Ord(IsUndo)];
    Target := Steps[3 * Index + 1 - Ord(IsUndo)];
    IsDone := True;
    if Source = '' then
      ForceDirectories(Folder + '\' + Target)
    else if Target = '' then
      RemoveFolder(Folder + '\' + Source)
    else if not IsUndo then
      IsDone := MoveFile(Folder, Source, Target)
    else if not FileExists(Folder + '\' + Source) then
      Continue
    else if Name = 'in' then
      IsDone := TakeBack(Folder, Source, Target, Steps[3 * Index + 2])
    else
      IsDone := PutBack(Folder, Source, Target, Steps[3 * Index + 2]);
    if not IsDone then
      RaiseException(Folder + '\' + Steps[3 * Index + Ord(Name = 'in')] + ' is in use or cannot be replaced.');
  end;
  Steps.Free;
end;

// From here on, nothing can be undone.
procedure Commit(Folder: String);
begin
  DeleteFile(Folder + '\' + Work + '\begun');
  DelTree(Folder + '\' + Work, True, True, True);
end;

// Restores the old version, whether it was this run that began to replace it or one that was cut off. If a file will
// not move, the result says so, and the work folder is left for the next run.
function Undo(Folder: String): String;
begin
  Result := '';
  // A setup that is cut off leaves its new uninstaller under such a name.
  if DirExists(Folder + '\' + Work) then
    DelTree(Folder + '\is-?????.tmp', False, True, False);
  if FileExists(Folder + '\' + Work + '\begun') then
    try
      RunJournal(Folder, 'in', True);
      RunJournal(Folder, 'out', True);
    except
      Result := 'An unfinished install cannot be undone. ' + GetExceptionMessage + ' Close the game and try again.';
    end;
  if Result = '' then
    Commit(Folder);
end;

procedure Swap(Folder: String);
begin
  if not SaveStringToFile(Folder + '\' + Work + '\begun', '', False) then
    RaiseException('Setup cannot write in ' + Folder + '.');
  RunJournal(Folder, 'out', False);
  RunJournal(Folder, 'in', False);
end;

// A running program, and each library that it has loaded, cannot be opened for writing. Nor can a file that the player
// has made read-only, which is no obstacle.
function WhyInUse(ListPath, Folder: String): String;
var
  List: TStringList;
  Index: Integer;
  Path: String;
begin
  Result := '';
  List := ReadLines(ListPath);
  for Index := 0 to List.Count - 1 do begin
    Path := Folder + '\' + AfterKind(List[Index]);
    if FileExists(Path) and (GetFileAttributes(Path) and FILE_ATTRIBUTE_READONLY = 0) then
      try
        TFileStream.Create(Path, fmOpenReadWrite or fmShareDenyNone).Free;
      except
        Result := Path + ' is in use or cannot be changed. Close the game and try again.';
      end;
  end;
  List.Free;
end;

// Removes an install, apart from what the player has changed or added.
procedure RemoveUnchanged(Folder: String);
var
  Index: Integer;
  Path: String;
begin
  ReadOldList(Folder);
  for Index := 0 to OldLines.Count - 1 do begin
    Path := Folder + '\' + AfterKind(OldLines[Index]);
    if Copy(OldLines[Index], 1, 1) = 'D' then
      RemoveFolder(Path)
    else if IsUnchanged(Path, HashOf(Path), TakeRecorded(OldLines[Index])) then
      DelTree(Path, False, True, False);
  end;
  DeleteFile(Folder + '\' + ListName);
end;

// ---- Planning ----

procedure AddStep(Steps: TStringList; Source, Target, Note: String);
begin
  Steps.Add(Source);
  Steps.Add(Target);
  Steps.Add(Note);
end;

// The work folder has a folder for each hundred files.
function InWork(Number: Integer): String;
begin
  Result := Work + '\' + IntToStr(Number div 100) + '\' + IntToStr(Number);
end;

procedure PlanToDiscard(Name, Note: String);
begin
  AddStep(OutSteps, Name, InWork(OutSteps.Count) + '.old', Note);
end;

// The player's copy makes way, and stays beside the new one.
procedure PlanToKeep(Folder, Name: String);
begin
  AddStep(OutSteps, Name, NameKept(Folder, Name), '');
end;

// With no hash to prove a change, a file may well be the old version's data. It stays only if it is plainly a save.
function IsPlainSave(Name: String): Boolean;
begin
  Result := PathMatchSpec(Name, PlainSaves) <> 0;
end;

procedure RefuseAsTaken(Path: String);
begin
  RaiseException(Path + ' belongs to another program. Choose another folder.');
end;

// Clears the way for a new file, and tells whether it is to go in.
function PlanToReplace(Folder, Line, NewHash, Recorded: String; HasOtherProgram: Boolean): Boolean;
var
  Path, Hash: String;
begin
  Path := Folder + '\' + AfterKind(Line);
  Hash := HashOf(Path);
  Result := True;
  if (Recorded = '') and HasOtherProgram then
    RefuseAsTaken(Path)
  else if (Hash <> '') and (Hash = NewHash) then
    Result := False
  else if IsUnchanged(Path, Hash, Recorded) then
    PlanToDiscard(AfterKind(Line), Copy(Line, 1, 1))
  else if (Recorded = Unknown) and not IsPlainSave(AfterKind(Line)) then
    PlanToKeep(Folder, AfterKind(Line))
  else if (Recorded = Unknown) or (Line[1] = 'S') or ((Line[1] = 'F') and (Recorded = 'H' + NewHash)) then
    Result := False
  else if (Line[1] = 'X') and (Recorded = '') then
    RefuseAsTaken(Path)
  else
    PlanToKeep(Folder, AfterKind(Line));
end;

procedure PlanNewFiles(Folder: String; IsOwnFolder, HasOtherProgram: Boolean; NewList: TStringList);
var
  Lines: TStringList;
  Index: Integer;
  Name, Unpacked, Hash, Recorded: String;
begin
  Lines := ReadLines(ExpandConstant('{tmp}\game.files'));
  for Index := 0 to Lines.Count - 1 do begin
    Name := AfterKind(Lines[Index]);
    Unpacked := InWork(Index + 1);
    if Copy(Lines[Index], 1, 1) = 'D' then begin
      NewList.Add('D' + Name);
      TakeRecorded('D' + Name);
      if not DirExists(Folder + '\' + Name) then
        AddStep(InSteps, '', Name, '');
    end else begin
      if not FileExists(Folder + '\' + Unpacked) then
        RaiseException(Name + ' could not be unpacked.');
      Hash := HashOf(Folder + '\' + Unpacked);
      NewList.Add('H' + Hash);
      NewList.Add('F' + Name);
      Recorded := TakeRecorded('F' + Name);
      // An install that has lost its list is still this game's.
      if IsOwnFolder and (OldLines.Count = 0) then
        Recorded := Unknown;
      if not FileExists(Folder + '\' + Name) or
         PlanToReplace(Folder, Lines[Index], Hash, Recorded, HasOtherProgram) then
        AddStep(InSteps, Unpacked, Name, 'H' + Hash);
    end;
  end;
  Lines.Free;
end;

procedure PlanStaleFiles(Folder: String);
var
  Index: Integer;
  Name, Recorded: String;
begin
  for Index := 0 to OldLines.Count - 1 do begin
    Name := AfterKind(OldLines[Index]);
    Recorded := TakeRecorded(OldLines[Index]);
    if (Recorded = '') or not FileOrDirExists(Folder + '\' + Name) then
      Continue;
    if Copy(OldLines[Index], 1, 1) = 'D' then
      AddStep(OutSteps, Name, '', '')
    else if IsUnchanged(Folder + '\' + Name, HashOf(Folder + '\' + Name), Recorded) then
      PlanToDiscard(Name, 'S')
    else if (Recorded = Unknown) and not IsPlainSave(Name) then
      PlanToKeep(Folder, Name);
  end;
end;

// The old list must have been read.
procedure Plan(Folder: String; IsOwnFolder, HasOtherProgram: Boolean);
var
  NewList: TStringList;
begin
  if (OldLines.Count > 0) and not IsOwnFolder then
    RefuseAsTaken(Folder + '\' + ListName);
  OutSteps := TStringList.Create;
  InSteps := TStringList.Create;
  NewList := TStringList.Create;
  NewList.Add('P' + Publisher);
  PlanNewFiles(Folder, IsOwnFolder, HasOtherProgram, NewList);
  PlanStaleFiles(Folder);
  if FileExists(Folder + '\' + ListName) then
    PlanToDiscard(ListName, '');
  AddStep(InSteps, Work + '\' + ListName, ListName, '');
  WriteLines(NewList, Folder + '\' + Work + '\' + ListName);
  WriteLines(OutSteps, Folder + '\' + Work + '\out');
  WriteLines(InSteps, Folder + '\' + Work + '\in');
end;
