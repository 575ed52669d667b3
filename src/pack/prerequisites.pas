// ---- Tests for prerequisites, and runs their installers. inno.c writes the calls. ----

var
  RestartIsDue: Boolean;

function InstallPrerequisites: String; forward;

function TakeNumber(var Version: String): Integer;
var
  Dot: Integer;
begin
  Dot := Pos('.', Version + '.');
  Result := StrToIntDef(Copy(Version, 1, Dot - 1), 0);
  Delete(Version, 1, Dot);
end;

function IsAtLeast(Version, Minimum: String): Boolean;
var
  Difference: Integer;
begin
  if Lowercase(Copy(Version, 1, 1)) = 'v' then
    Delete(Version, 1, 1);
  Difference := 0;
  while (Difference = 0) and (Minimum <> '') do
    Difference := TakeNumber(Version) - TakeNumber(Minimum);
  Result := Difference >= 0;
end;

function HasValue(OfUser: Boolean; Key, Name: String; View: Integer; Minimum: String): Boolean;
var
  Root: Integer;
  Text: String;
  Number: Cardinal;
begin
  Result := False;
  if (View = 64) and not IsWin64 then
    Exit;
  if OfUser and (View = 64) then Root := HKCU64
  else if OfUser then Root := HKCU32
  else if View = 64 then Root := HKLM64
  else Root := HKLM32;
  if RegQueryDWordValue(Root, Key, Name, Number) then
    Result := IsAtLeast(IntToStr(Number), Minimum)
  else if RegQueryStringValue(Root, Key, Name, Text) then
    Result := (Text <> '') and IsAtLeast(Text, Minimum);
end;

function FolderNamed(Name: String; View: Integer): String;
begin
  Name := Uppercase(Name);
  if (Name = 'SYSTEM') and (View = 64) then Result := ExpandConstant('{sysnative}')
  else if Name = 'SYSTEM' then Result := ExpandConstant('{syswow64}')
  else if (Name = 'PROGRAMFILES') and (View = 64) and IsWin64 then Result := ExpandConstant('{commonpf64}')
  else if Name = 'PROGRAMFILES' then Result := ExpandConstant('{commonpf32}')
  else Result := GetEnv(Name);
end;

function HasFile(Path: String; View: Integer; Minimum: String): Boolean;
var
  Close: Integer;
  Found: TFindRec;
  Version: String;
begin
  if Path[1] = '%' then begin
    Delete(Path, 1, 1);
    Close := Pos('%', Path);
    Path := FolderNamed(Copy(Path, 1, Close - 1), View) + Copy(Path, Close + 1, Length(Path));
  end;
  Result := FindFirst(Path, Found);
  if Result then
    FindClose(Found);
  if Result and (Minimum <> '') then
    Result := GetVersionNumbersString(Path, Version) and IsAtLeast(Version, Minimum);
end;

// 1638 means that a newer one is there; 3010 and 1641 that a restart is due. Returns why it failed, or nothing.
function RunPrerequisite(Name, Folder, Installer, Arguments: String): String;
var
  Code: Integer;
begin
  Result := '';
  ExtractTemporaryFiles('{tmp}\' + Folder + '\*');
  Folder := ExpandConstant('{tmp}\') + Folder;
  Installer := Folder + '\' + Installer;
  if Lowercase(ExtractFileExt(Installer)) = '.msi' then begin
    Arguments := '/i "' + Installer + '" ' + Arguments;
    Installer := ExpandConstant('{sys}\msiexec.exe');
  end;
  if not ShellExec('', Installer, Arguments, Folder, SW_SHOW, ewWaitUntilTerminated, Code) then
    Result := 'The installer of ' + Name + ' could not start: ' + SysErrorMessage(Code)
  else if (Code = 3010) or (Code = 1641) then
    RestartIsDue := True
  else if (Code <> 0) and (Code <> 1638) then
    Result := Name + ' could not be installed (code ' + IntToStr(Code) + '), so the game was not either.';
end;

function ShowLink(Name, Link: String): String;
var
  Code: Integer;
begin
  Result := 'The game needs ' + Name + '. Install it from ' + Link + ' and run this setup again.';
  if not WizardSilent then
    if MsgBox(Result + ' Open that page now?', mbError, MB_YESNO) = IDYES then
      ShellExecAsOriginalUser('open', Link, '', '', SW_SHOW, ewNoWait, Code);
end;
